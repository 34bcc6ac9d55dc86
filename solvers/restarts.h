/* ARPACK's implicitly restarted Arnoldi process on G, paused at each restart.
 *
 * ARPACK keeps its progress in static variables, so one process runs at a time: a lock is held from
 * perron_restarts_begin to perron_restarts_end, and other threads wait. */
#ifndef PERRON_SOLVERS_RESTARTS_H
#define PERRON_SOLVERS_RESTARTS_H

#include <arpack.h>

#include "core/random.h"
#include "perron/method.h"
#include "solvers/lapack.h"

#define ARPACK_FUNCTIONS(X) X(dnaupd_c)
PERRON_LIBRARY(arpack, ARPACK, ARPACK_FUNCTIONS)

typedef struct perron_restarts {
    /* At a pause, GQ = QH + f·eₖᵀ. All of these belong to the process. */
    size_t n;                 /* the nodes, padded with zeros to the 3 that ARPACK needs */
    size_t k;                 /* vectors in the basis */
    double *basis;            /* Q */
    double *remainder;        /* f */
    const double *hessenberg; /* H, by columns. What lies below its subdiagonal is not zero. */
    const double *real, *imaginary, *ritz_error; /* H's eigenvalues, and their residuals */

    arpack_api api;
    openblas_api blas;
    int blas_threads; /* to restore */
    const char *which;
    bool under_way; /* the start has been multiplied */
    perron_random random;
    a_int request, info, parameters[11], pointers[14];
    double *vectors, *work;
} perron_restarts;

/* For a basis of about k vectors. Clear the result, after a failure too. */
perron_status perron_restarts_new(size_t nodes, size_t k, perron_restarts *process,
                                  perron_error *error);
void perron_restarts_clear(perron_restarts *process);

/* A restart keeps the better half of the Ritz values: `which` is "LR" for those of largest real
 * part, or "LM" for largest magnitude. */
void perron_restarts_begin(perron_restarts *process, const char *which, const double *start,
                           size_t nodes);
void perron_restarts_end(perron_restarts *process);

typedef enum perron_pause {
    PERRON_AFTER_PRODUCT, /* one pass is done; Q and H are in flux */
    PERRON_AT_RESTART,
    PERRON_AT_END, /* as at a restart, but ARPACK has no more to do */
    PERRON_BROKEN,
} perron_pause;

perron_pause perron_restarts_advance(perron_restarts *process, const perron_equation *equation);

#endif
