# All of the program but main.c, so that packaging/describe/ can read the same tables.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
list(REMOVE_ITEM sources ${PERRON_LEFT_OUT_SOURCES})
add_library(perron_cli STATIC ${sources})
target_include_directories(perron_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perron_cli PUBLIC libperron)

# Each commands/NAME.c defines cli_NAME_command, and the table of commands follows from the names.
file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
set(entries "")
foreach(file IN LISTS commands)
  cmake_path(GET file STEM name)
  if(PERRON_COMMAND_${name}_LACKS)
    string(APPEND entries " LEFT_OUT(${name}, ${PERRON_COMMAND_${name}_LACKS})")
  else()
    string(APPEND entries " X(${name})")
    target_sources(perron_cli PRIVATE ${file})
  endif()
endforeach()
file(CONFIGURE OUTPUT command_table.h CONTENT "#define CLI_COMMANDS(X, LEFT_OUT)@entries@\n" @ONLY)

add_executable(perron main.c)
target_link_libraries(perron PRIVATE perron_cli)
