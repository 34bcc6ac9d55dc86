# The functions with which Parts.cmake declares what Perron is built from. They gather their
# findings in global properties, and perron_finish_parts() writes those to parts.h.

# A conda environment's compiler links that environment's libraries, so take their headers too, in
# preference to the system's.
string(FIND "${CMAKE_C_COMPILER}" "$ENV{CONDA_PREFIX}/bin/" position)
if(DEFINED ENV{CONDA_PREFIX} AND position EQUAL 0)
  set(PERRON_CONDA_PREFIX $ENV{CONDA_PREFIX} CACHE INTERNAL "")
endif()
list(APPEND CMAKE_PREFIX_PATH ${PERRON_CONDA_PREFIX})

# perron_library(NAME LIBRARY lib HEADER file.h PACKAGE debian-name [REQUIRED] [LINKED])
#
# Without LIBRARY, it is a header alone. Without LINKED, it is loaded at run time through
# src/core/library.h, from the path of its soname, which survives upgrades that keep the interface.
function(perron_library name)
  cmake_parse_arguments(arg "REQUIRED;LINKED" "LIBRARY;HEADER;PACKAGE" "" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${arg_HEADER}
            PATH_SUFFIXES suitesparse ${arg_LIBRARY} lib${arg_LIBRARY})
  if(arg_LIBRARY)
    find_library(${name}_LIBRARY ${arg_LIBRARY})
  endif()
  if(NOT ${name}_INCLUDE_DIR OR (arg_LIBRARY AND NOT ${name}_LIBRARY))
    set(${name}_MISSING ${arg_PACKAGE} PARENT_SCOPE)
    # So that installing the package makes the next build look again.
    file(GLOB watched CONFIGURE_DEPENDS /usr/include/${arg_HEADER} /usr/include/*/${arg_HEADER})
    if(arg_REQUIRED)
      set_property(GLOBAL APPEND PROPERTY PERRON_MISSING ${arg_PACKAGE})
    endif()
    return()
  endif()

  target_include_directories(libperron SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
  set(file ${${name}_LIBRARY})
  if(arg_LINKED)
    target_link_libraries(libperron PRIVATE ${file})
  elseif(arg_LIBRARY)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE headers ERROR_QUIET)
    if(headers MATCHES "SONAME +([^\n]+)")
      cmake_path(REPLACE_FILENAME file ${CMAKE_MATCH_1})
    endif()
    set_property(GLOBAL APPEND PROPERTY PERRON_LOADED_FILES ${file})
    set_property(GLOBAL APPEND_STRING PROPERTY PERRON_PARTS_H
      "#define PERRON_${name}_FILE \"${file}\"\n#define PERRON_${name}_PACKAGE \"${arg_PACKAGE}\"\n")
  endif()
endfunction()

# perron_part(NAME DESCRIPTION NEEDS library... [SOURCES glob...] [COMMANDS name...])
#
# Defines PERRON_HAS_<NAME> as 1 or 0. If a library is missing, the sources and commands are not
# compiled, and PERRON_WITHOUT_<NAME> is the message for a user who asks for them.
function(perron_part name description)
  cmake_parse_arguments(arg "" "" "NEEDS;SOURCES;COMMANDS" ${ARGN})
  set(packages "")
  foreach(library IN LISTS arg_NEEDS)
    list(APPEND packages ${${library}_MISSING})
  endforeach()
  if(NOT packages)
    set_property(GLOBAL APPEND_STRING PROPERTY PERRON_PARTS_H "#define PERRON_HAS_${name} 1\n")
    return()
  endif()

  list(JOIN packages " " packages)
  message(STATUS "Leaving out ${description}: install ${packages}")
  set(refusal "this build leaves out ${description}; install ${packages} and build again")
  set_property(GLOBAL APPEND_STRING PROPERTY PERRON_PARTS_H
    "#define PERRON_HAS_${name} 0\n#define PERRON_WITHOUT_${name} \"${refusal}\"\n")
  if(arg_SOURCES)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    set(PERRON_LEFT_OUT_SOURCES ${PERRON_LEFT_OUT_SOURCES} ${sources} PARENT_SCOPE)
  endif()
  foreach(command IN LISTS arg_COMMANDS)
    set(PERRON_COMMAND_${command}_LACKS ${name} PARENT_SCOPE)
  endforeach()
endfunction()

function(perron_finish_parts)
  get_property(packages GLOBAL PROPERTY PERRON_MISSING)
  if(packages)
    list(REMOVE_DUPLICATES packages)
    list(JOIN packages " " packages)
    message(FATAL_ERROR "Perron cannot be built without these Debian packages, or their like: "
                        "${packages}. See docs/install.md.")
  endif()
  set_property(GLOBAL APPEND_STRING PROPERTY PERRON_PARTS_H
    "#define PERRON_VERSION \"${PROJECT_VERSION}\"\n")
  get_property(definitions GLOBAL PROPERTY PERRON_PARTS_H)
  file(CONFIGURE OUTPUT generated/parts.h @ONLY
       CONTENT "/* Written by CMake, from cmake/Parts.cmake. */\n@definitions@")
endfunction()
