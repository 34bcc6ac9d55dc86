# Run by cpack. dpkg-shlibdeps sees only what is linked, so this adds to the dependencies the package
# of each library that is loaded at run time.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(packages "")
foreach(file IN LISTS CPACK_PERRON_LOADED_FILES)
  # By name alone, since dpkg may know /usr/lib as /lib.
  file(REAL_PATH ${file} real)
  cmake_path(GET real FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owners ERROR_QUIET)
  if(NOT owners MATCHES "^([a-z0-9.+-]+):")
    message(FATAL_ERROR "${file} is in no Debian package, so a .deb cannot depend on it")
  endif()
  list(APPEND packages ${CMAKE_MATCH_1})
endforeach()
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " packages)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${packages}")
