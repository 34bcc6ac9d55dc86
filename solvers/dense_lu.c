/* Gaussian elimination on the dense matrix: I − αP = LU, then two triangular solves for y.
 *
 * The matrix is diagonally dominant by columns, so elimination is stable and swaps no rows. It
 * costs 8n² bytes and ⅔n³ operations whatever α is, and 2n² more for each teleport vector. Of the
 * textbook methods it is the fastest up to a few dozen nodes. */
#include <stdlib.h>
#include <string.h>

#include "solvers/afford.h"
#include "solvers/direct.h"
#include "solvers/lapack.h"
#include "solvers/table.h"

typedef struct dense_lu {
    const perron_setup *setup;
    openblas_api blas;
    double *matrix; /* by columns; then L and U */
    lapack_int *pivots;
} dense_lu;

static double flops_for(double n) {
    return 2 * n * n * n / 3;
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    double n = setup->links->nodes;
    perron_status status = perron_afford(setup, 8 * n * n, flops_for(n), error);
    if (status) {
        return status;
    }
    dense_lu *lu = *state = calloc(1, sizeof *lu);
    if (!lu) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    lu->setup = setup;
    if ((status = perron_load_blas(&lu->blas, error))) {
        return status;
    }
    lu->matrix = perron_allocate(setup->links->nodes, setup->links->nodes * sizeof(double));
    lu->pivots = perron_allocate(setup->links->nodes, sizeof(lapack_int));
    return lu->matrix && lu->pivots ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

static perron_status factor(void *state, double alpha, perron_error *error) {
    dense_lu *lu = state;
    const perron_links *links = lu->setup->links;
    size_t n = links->nodes;
    memset(lu->matrix, 0, n * n * sizeof(double));
    for (size_t i = 0; i < n; i++) {
        lu->matrix[i + i * n] = 1;
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            size_t j = links->source[k];
            lu->matrix[i + j * n] -= alpha * perron_link_weight(links, k) * links->share[j];
        }
    }
    lapack_int order = (lapack_int)n;
    int threads = perron_swap_blas_threads(
        &lu->blas, perron_blas_threads_for(flops_for(order), lu->setup->settings.threads));
    lapack_int info = 0;
    lu->blas.LAPACK_dgetrf(&order, &order, lu->matrix, &order, lu->pivots, &info);
    perron_swap_blas_threads(&lu->blas, threads);
    return info ? PERRON_FAIL(error, PERRON_FAILED, "dense-lu met a zero pivot; lower alpha")
                : PERRON_OK;
}

static perron_status substitute(void *state, double *b, perron_error *error) {
    (void)error;
    const dense_lu *lu = state;
    lapack_int n = (lapack_int)lu->setup->links->nodes;
    lapack_int info = 0; /* only a wrong argument can set it */
    lu->blas.LAPACK_dgetrs("N", &n, &(lapack_int){1}, lu->matrix, &n, lu->pivots, b, &n, &info);
    return PERRON_OK;
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    return perron_run_direct(substitute, state, equation, y, monitor, error);
}

static void destroy(void *state) {
    dense_lu *lu = state;
    free(lu->matrix);
    free(lu->pivots);
    free(lu);
}

const perron_method perron_dense_lu_method = {
    .name = "dense-lu",
    .summary = "Gaussian elimination on the dense matrix (LAPACK)",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES,
    .analyse = analyse,
    .factor = factor,
    .run = run,
    .destroy = destroy,
};
