# A project that knows Perron only as an installed package.
cmake_minimum_required(VERSION 3.20)
project(outside LANGUAGES C)

find_package(perron 0.1 REQUIRED)
add_executable(own_solver own_solver.c)
target_link_libraries(own_solver PRIVATE perron::perron)
