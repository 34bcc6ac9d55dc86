/* Sparse LU by UMFPACK: order the nodes to limit fill, factor I − αP, and solve for y.
 *
 * Diagonal dominance makes every diagonal pivot safe, so the ordering is found once and holds for
 * all α. The cost is set by the fill: little on web sites and road maps, which have small
 * separators, and nearly n² on random graphs. There, with α near 1, it overtakes the textbook
 * iterations, and each further teleport vector costs only a solve. */
#include <stdlib.h>
#include <string.h>
#include <umfpack.h>

#include "solvers/afford.h"
#include "solvers/lapack.h"
#include "solvers/sparse_system.h"
#include "solvers/table.h"
#include "solvers/umfpack_inverse.h"

/* clang-format off */
#define UMFPACK_FUNCTIONS(X) \
    X(umfpack_dl_defaults) X(umfpack_dl_symbolic) X(umfpack_dl_numeric) X(umfpack_dl_solve) \
    X(umfpack_dl_free_symbolic) X(umfpack_dl_free_numeric)
/* clang-format on */
PERRON_LIBRARY(umfpack, UMFPACK, UMFPACK_FUNCTIONS)

typedef struct sparse_lu {
    const perron_setup *setup;
    openblas_api blas;
    umfpack_api api;
    perron_sparse_system system;
    double control[UMFPACK_CONTROL];
    int threads; /* for BLAS */
    void *symbolic, *numeric;
    double *right_side;
} sparse_lu;

static perron_status check(SuiteSparse_long code, perron_error *error) {
    if (code == UMFPACK_ERROR_out_of_memory) {
        return PERRON_FAIL(error, PERRON_NO_MEMORY,
                           "umfpack ran out of memory; the solver auto would do");
    }
    return code == UMFPACK_OK
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_FAILED, "umfpack failed with status %ld", (long)code);
}

static perron_status order_nodes(sparse_lu *lu, perron_error *error) {
    lu->api.umfpack_dl_defaults(lu->control);
    lu->control[UMFPACK_STRATEGY] = UMFPACK_STRATEGY_SYMMETRIC; /* pivot on the diagonal */
    lu->control[UMFPACK_SYM_PIVOT_TOLERANCE] = 0;
    lu->control[UMFPACK_SCALE] = UMFPACK_SCALE_NONE;
    lu->control[UMFPACK_IRSTEP] = 0; /* the bound says when to refine */

    const perron_sparse_system *a = &lu->system;
    SuiteSparse_long n = lu->setup->links->nodes;
    double info[UMFPACK_INFO];
    perron_status status = check(lu->api.umfpack_dl_symbolic(n, n, a->start, a->index, a->value,
                                                             &lu->symbolic, lu->control, info),
                                 error);
    if (status) {
        return status;
    }
    lu->threads =
        perron_blas_threads_for(info[UMFPACK_SYMMETRIC_FLOPS], lu->setup->settings.threads);
    /* The frontal matrices take about as much again as the factors' entries. */
    return perron_afford(lu->setup, 20 * (info[UMFPACK_SYMMETRIC_LUNZ] + info[UMFPACK_NZ]),
                         info[UMFPACK_SYMMETRIC_FLOPS], error);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    sparse_lu *lu = *state = calloc(1, sizeof *lu);
    if (!lu || !(lu->right_side = perron_allocate(setup->links->nodes, sizeof(double)))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    lu->setup = setup;
    perron_status status = perron_afford_ordering(setup, error);
    if (status || (status = perron_load_blas(&lu->blas, error)) ||
        (status = umfpack_load(&lu->api, error)) ||
        (status = perron_sparse_system_new(setup->links, &lu->system, error))) {
        return status;
    }
    return order_nodes(lu, error);
}

static perron_status factor(void *state, double alpha, perron_error *error) {
    sparse_lu *lu = state;
    perron_sparse_system *a = &lu->system;
    perron_sparse_system_fill(lu->setup->links, alpha, false, a);
    lu->api.umfpack_dl_free_numeric(&lu->numeric);
    int threads = perron_swap_blas_threads(&lu->blas, lu->threads);
    SuiteSparse_long code = lu->api.umfpack_dl_numeric(a->start, a->index, a->value, lu->symbolic,
                                                       &lu->numeric, lu->control, NULL);
    perron_swap_blas_threads(&lu->blas, threads);
    return check(code, error);
}

perron_status perron_umfpack_inverse(void *state, double *b, perron_error *error) {
    const sparse_lu *lu = state;
    memcpy(lu->right_side, b, lu->setup->links->nodes * sizeof *b);
    /* UMFPACK has read our rows as columns, so ask it for the transposed system. */
    return check(lu->api.umfpack_dl_solve(UMFPACK_At, NULL, NULL, NULL, b, lu->right_side,
                                          lu->numeric, lu->control, NULL),
                 error);
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    return perron_run_direct(perron_umfpack_inverse, state, equation, y, monitor, error);
}

static void destroy(void *state) {
    sparse_lu *lu = state;
    if (lu->symbolic) {
        lu->api.umfpack_dl_free_numeric(&lu->numeric);
        lu->api.umfpack_dl_free_symbolic(&lu->symbolic);
    }
    perron_sparse_system_clear(&lu->system);
    free(lu->right_side);
    free(lu);
}

const perron_method perron_umfpack_method = {
    .name = "umfpack",
    .summary = "sparse LU factorisation (UMFPACK)",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES,
    .analyse = analyse,
    .factor = factor,
    .run = run,
    .destroy = destroy,
};
