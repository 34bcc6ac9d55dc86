find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A test exits with 77 to say that it was skipped.
function(perron_register_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "PERRON=${PROJECT_BINARY_DIR}/perron;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests;PYTHONDONTWRITEBYTECODE=1")
endfunction()

# perron_c_test(NAME SOURCE...): a cmocka program, test_NAME, linked with the library.
function(perron_c_test name)
  add_executable(test_${name} ${ARGN})
  target_include_directories(test_${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_${name} PRIVATE libperron ${CMOCKA_LIBRARY})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  perron_register_test(${name} test_${name})
endfunction()

# perron_python_test(NAME FILE): a unittest file that drives the program named by $PERRON.
function(perron_python_test name file)
  perron_register_test(${name} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
