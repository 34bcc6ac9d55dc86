# A program of its own, so that perron and the library never link MPI.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(perron-mpi ${sources})
target_link_libraries(perron-mpi PRIVATE perron_cli PkgConfig::PETSC MPI::MPI_C)

# Only on request, or the .deb would depend on PETSc.
set_target_properties(perron-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS perron-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
