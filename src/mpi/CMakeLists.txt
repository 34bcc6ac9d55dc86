# A program of its own, so that perron and the library never link MPI.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(perron-mpi ${sources})
target_link_libraries(perron-mpi PRIVATE perron_cli PkgConfig::PETSC MPI::MPI_C)
