cmake_minimum_required(VERSION 3.20)
project(perron VERSION 0.1.0 LANGUAGES C DESCRIPTION "PageRank with a proven error bound")

option(PERRON_TESTS "Build the tests" OFF)
option(PERRON_WERROR "Treat warnings as errors" OFF)
set(PERRON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden) # but see PERRON_BEGIN_DECLS
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The error bound counts roundings, and runs repeat bit for bit: nothing may fuse or reorder them.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wvla -Wno-missing-field-initializers)
add_compile_options(-fopenmp-simd) # the pragma alone: no OpenMP runtime
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>) # which a sanitizer can defeat
add_compile_definitions(_GNU_SOURCE)
if(PERRON_WERROR)
  add_compile_options(-Werror)
endif()
if(PERRON_SANITIZE)
  add_compile_options(-fsanitize=${PERRON_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PERRON_SANITIZE})
endif()

# Private headers are named from src/ ("core/team.h") or from the top ("solvers/direct.h").
include_directories(src . ${PROJECT_BINARY_DIR}/generated)

# The program and the tests link this archive, and packaging/ makes the shared library from it.
add_library(libperron STATIC)
add_library(perron::perron ALIAS libperron)
set_target_properties(libperron PROPERTIES OUTPUT_NAME perron)
target_compile_definitions(libperron PRIVATE PERRON_EXPORTING)
target_include_directories(libperron PUBLIC src/include)
include(cmake/Parts.cmake)

add_subdirectory(src/core)
add_subdirectory(solvers)
add_subdirectory(src/io)
add_subdirectory(src/io/write)
add_subdirectory(src/web)
add_subdirectory(experiments)
add_subdirectory(src/playground)
add_subdirectory(src/cli)
if(PERRON_HAS_MPI)
  add_subdirectory(src/mpi)
endif()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT SKBUILD)
  add_subdirectory(packaging)
endif()
if(SKBUILD) # pip is building the Python package
  add_subdirectory(src/python)
endif()

if(PERRON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
