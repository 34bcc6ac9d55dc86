# perron_loaded_library(TARGET NAME LIBRARY lib HEADER file.h PACKAGE debian-name)
#
# Prepares TARGET to load a library at run time (see src/core/library.h): adds the folder of its
# header, and defines PERRON_<NAME>_FILE as the path of its soname, which survives upgrades that
# keep the interface.
function(perron_loaded_library target name)
  cmake_parse_arguments(arg "" "LIBRARY;HEADER;PACKAGE" "" ${ARGN})
  find_library(${name}_LIBRARY ${arg_LIBRARY})
  find_path(${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES suitesparse ${arg_LIBRARY})
  if(NOT ${name}_LIBRARY OR NOT ${name}_INCLUDE_DIR)
    message(FATAL_ERROR "lib${arg_LIBRARY} or ${arg_HEADER} is missing: install ${arg_PACKAGE}, "
                        "or let scripts/run do it")
  endif()

  set(file ${${name}_LIBRARY})
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE headers ERROR_QUIET)
  if(headers MATCHES "SONAME +([^\n]+)")
    cmake_path(REPLACE_FILENAME file ${CMAKE_MATCH_1})
  endif()
  target_compile_definitions(${target} PRIVATE PERRON_${name}_FILE="${file}")
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
endfunction()
