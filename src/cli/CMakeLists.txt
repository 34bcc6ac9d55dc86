# Each commands/NAME.c defines cli_NAME_command, and the table of commands follows from the names.
file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
list(TRANSFORM commands REPLACE "^.*/([^/]+)\\.c$" "X(\\1)" OUTPUT_VARIABLE entries)
list(JOIN entries " " entries)
file(CONFIGURE OUTPUT command_table.h CONTENT "#define CLI_COMMANDS(X) @entries@\n" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(perron ${sources} ${commands})
target_include_directories(perron PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(perron PRIVATE PERRON_VERSION="${PROJECT_VERSION}")
target_link_libraries(perron PRIVATE libperron)
