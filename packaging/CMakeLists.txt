# What `cmake --install` gives, and the .deb that `cpack` makes of it. See docs/install.md.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The archive's own objects, so nothing is compiled twice. Before 1.0, each minor release may change
# the interface, and so has its own soname.
add_library(perron_shared SHARED $<TARGET_OBJECTS:libperron>)
set_target_properties(perron_shared PROPERTIES
  OUTPUT_NAME perron EXPORT_NAME perron LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(perron_shared PRIVATE libperron)
target_include_directories(perron_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Libraries outside the system's folders, such as a conda environment's, are still found.
set_target_properties(perron perron_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS perron)
install(TARGETS perron_shared EXPORT perron)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/include/perron TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/perron)
install(EXPORT perron NAMESPACE perron:: FILE perron-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(perron-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/perron-config-version.cmake DESTINATION ${package_folder})

# Its paths start from its own folder, so that they hold for `--prefix` and for a moved tree.
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(perron.pc.in perron.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/perron.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_executable(perron-describe describe/main.c describe/manual.c describe/completion.c)
set_target_properties(perron-describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
target_link_libraries(perron-describe PRIVATE perron_cli)
add_custom_command(OUTPUT perron.1 perron.bash COMMAND perron-describe perron.1 perron.bash
  DEPENDS perron-describe COMMENT "Writing the man page and the completion" VERBATIM)
add_custom_target(descriptions ALL DEPENDS perron.1 perron.bash)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/perron.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/perron.bash RENAME perron
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Perron project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The program, which ranks graphs and compares solvers, and the C library with its headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, fonts-liberation")
get_property(CPACK_PERRON_LOADED_FILES GLOBAL PROPERTY PERRON_LOADED_FILES)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/LoadedDependencies.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
