# Every file here is compiled, so that a new method needs only its line in table.h.
file(GLOB sources CONFIGURE_DEPENDS *.c auto/*.c)
target_sources(libperron PRIVATE ${sources})

perron_loaded_library(libperron OPENBLAS LIBRARY openblas HEADER cblas.h PACKAGE libopenblas-dev)
perron_loaded_library(libperron LAPACKE LIBRARY lapacke HEADER lapacke.h PACKAGE liblapacke-dev)
perron_loaded_library(libperron UMFPACK LIBRARY umfpack HEADER umfpack.h PACKAGE libsuitesparse-dev)
perron_loaded_library(libperron CHOLMOD LIBRARY cholmod HEADER cholmod.h PACKAGE libsuitesparse-dev)
perron_loaded_library(libperron ARPACK LIBRARY arpack HEADER arpack.h PACKAGE libarpack2-dev)
perron_loaded_library(libperron FLINT LIBRARY flint HEADER flint/fmpq_mat.h PACKAGE libflint-dev)
