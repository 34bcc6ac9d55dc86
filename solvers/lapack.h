/* LAPACKE on OpenBLAS, loaded when a method first needs it. */
#ifndef PERRON_SOLVERS_LAPACK_H
#define PERRON_SOLVERS_LAPACK_H

#include <cblas.h>
#include <lapacke.h>

#include "core/library.h"

#define OPENBLAS_FUNCTIONS(X) X(openblas_get_num_threads) X(openblas_set_num_threads)
PERRON_LIBRARY(openblas, OPENBLAS, OPENBLAS_FUNCTIONS)

/* clang-format off */
#define LAPACKE_FUNCTIONS(X) \
    X(LAPACKE_dgetrf_work) X(LAPACKE_dgetrs_work) X(LAPACKE_dgesvd_work) X(LAPACKE_dgeev_work)
/* clang-format on */
PERRON_LIBRARY(lapacke, LAPACKE, LAPACKE_FUNCTIONS)

/* Sets the number of OpenBLAS's threads, and returns the setting to restore. It belongs to the
 * whole process, so a method changes it only around a factorisation. */
static inline int perron_swap_blas_threads(const openblas_api *blas, int threads) {
    int before = blas->openblas_get_num_threads();
    if (before != threads) {
        blas->openblas_set_num_threads(threads);
    }
    return before;
}

/* A short factorisation loses more to waiting for a busy core than it can gain from that core. */
static inline int perron_blas_threads_for(double flops, int threads) {
    return flops < 1e9 ? 1 : threads;
}

#endif
