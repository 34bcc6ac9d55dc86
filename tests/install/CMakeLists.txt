# Never built here, but so that clang-tidy and editors learn the flags.
add_library(outside_project OBJECT EXCLUDE_FROM_ALL outside/own_solver.c)
target_link_libraries(outside_project PRIVATE libperron)

# Nobody installs a sanitized build, and the small build is one of its own.
if(NOT PERRON_SANITIZE)
  perron_python_test(install test_install.py)
  perron_python_test(small_build test_small_build.py)
endif()
