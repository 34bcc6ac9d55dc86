perron_c_test(mpi_shares shares.c)
perron_python_test(mpi_linking test_linking.py)

if(PERRON_HAS_MPI)
  foreach(topic rank failures)
    perron_python_test(mpi_${topic} test_${topic}.py)
    set_property(TEST mpi_${topic} APPEND PROPERTY ENVIRONMENT "MPIEXEC=${MPIEXEC_EXECUTABLE}")
  endforeach()
endif()
