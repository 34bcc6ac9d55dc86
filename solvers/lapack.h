/* OpenBLAS and the LAPACK inside it, loaded when a method first needs them. Methods call LAPACK's
 * Fortran interface, since loading LAPACKE too would take half as long again. */
#ifndef PERRON_SOLVERS_LAPACK_H
#define PERRON_SOLVERS_LAPACK_H

#include <cblas.h>
#include <lapacke.h>

#include "core/library.h"

/* Call these as LAPACK_dgetrf and so on, which add the hidden lengths of Fortran's strings. */
/* clang-format off */
#define OPENBLAS_FUNCTIONS(X) \
    X(openblas_get_num_threads) X(openblas_set_num_threads) \
    X(dgetrf_) X(dgetrs_) X(dgesvd_) X(dgeev_)
/* clang-format on */
PERRON_LIBRARY(openblas, OPENBLAS, OPENBLAS_FUNCTIONS)

/* Use this in place of openblas_load, and before any large allocation. */
perron_status perron_load_blas(openblas_api *blas, perron_error *error);

/* Sets the number of OpenBLAS's threads, and returns the setting to restore. It belongs to the
 * whole process, so a method changes it only around a factorisation. */
int perron_swap_blas_threads(const openblas_api *blas, int threads);

/* How many of `threads` a factorisation should use. */
int perron_blas_threads_for(double flops, int threads);

#endif
