/* Sparse Cholesky by CHOLMOD, for graphs whose links are symmetric.
 *
 * With weights A = Aᵀ and out-weights D, P = AD⁻¹. Putting y = Dz turns (I − αP)y = v into
 * (D − αA)z = v, which is symmetric and positive definite: D − αA = LLᵀ. That takes half the work
 * and memory of LU, and it wins on meshes and road maps when α is near 1. */
#include <cholmod.h>
#include <stdlib.h>

#include "solvers/afford.h"
#include "solvers/direct.h"
#include "solvers/lapack.h"
#include "solvers/sparse_system.h"
#include "solvers/table.h"

/* clang-format off */
#define CHOLMOD_FUNCTIONS(X) \
    X(cholmod_l_start) X(cholmod_l_finish) X(cholmod_l_analyze) X(cholmod_l_factorize) \
    X(cholmod_l_solve) X(cholmod_l_free_factor) X(cholmod_l_free_dense)
/* clang-format on */
PERRON_LIBRARY(cholmod, CHOLMOD, CHOLMOD_FUNCTIONS)

typedef struct cholesky {
    const perron_setup *setup;
    openblas_api blas;
    cholmod_api api;
    bool started;
    cholmod_common common;
    perron_sparse_system system;
    cholmod_sparse matrix; /* CHOLMOD's view of the system */
    cholmod_factor *factors;
} cholesky;

static perron_status check(const cholesky *c, perron_error *error) {
    if (c->common.status == CHOLMOD_OUT_OF_MEMORY) {
        return PERRON_FAIL(error, PERRON_NO_MEMORY,
                           "cholmod ran out of memory; the solver auto would do");
    }
    return c->common.status == CHOLMOD_OK
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_FAILED, "cholmod failed with status %d",
                             c->common.status);
}

static perron_status order_nodes(cholesky *c, perron_error *error) {
    size_t n = c->setup->links->nodes;
    c->started = c->api.cholmod_l_start(&c->common);
    c->common.print = 0;
    c->common.nmethods = 1;
    c->common.method[0].ordering = CHOLMOD_AMD;
    c->matrix = (cholmod_sparse){.nrow = n,
                                 .ncol = n,
                                 .nzmax = (size_t)c->system.start[n],
                                 .p = c->system.start,
                                 .i = c->system.index,
                                 .x = c->system.value,
                                 .stype = 1, /* read the upper triangle alone */
                                 .itype = CHOLMOD_LONG,
                                 .xtype = CHOLMOD_REAL,
                                 .dtype = CHOLMOD_DOUBLE,
                                 .sorted = true,
                                 .packed = true};
    c->factors = c->api.cholmod_l_analyze(&c->matrix, &c->common);
    perron_status status = check(c, error);
    return status ? status : perron_afford(c->setup, 16 * c->common.lnz, c->common.fl, error);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    cholesky *c = *state = calloc(1, sizeof *c);
    if (!c) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    c->setup = setup;
    perron_status status = perron_afford_ordering(setup, error);
    if (status || (status = perron_load_blas(&c->blas, error)) ||
        (status = cholmod_load(&c->api, error)) ||
        (status = perron_sparse_system_new(setup->links, &c->system, error))) {
        return status;
    }
    return order_nodes(c, error);
}

static perron_status factor(void *state, double alpha, perron_error *error) {
    cholesky *c = state;
    perron_sparse_system_fill(c->setup->links, alpha, true, &c->system);
    int threads = perron_swap_blas_threads(
        &c->blas, perron_blas_threads_for(c->common.fl, c->setup->settings.threads));
    c->api.cholmod_l_factorize(&c->matrix, c->factors, &c->common);
    perron_swap_blas_threads(&c->blas, threads);
    return check(c, error);
}

static perron_status substitute(void *state, double *b, perron_error *error) {
    cholesky *c = state;
    size_t n = c->setup->links->nodes;
    cholmod_dense right_side = {.nrow = n,
                                .ncol = 1,
                                .nzmax = n,
                                .d = n,
                                .x = b,
                                .xtype = CHOLMOD_REAL,
                                .dtype = CHOLMOD_DOUBLE};
    cholmod_dense *z = c->api.cholmod_l_solve(CHOLMOD_A, c->factors, &right_side, &c->common);
    perron_status status = check(c, error);
    for (uint32_t i = 0; z && i < n; i++) {
        b[i] = perron_out_weight_or_1(c->setup->links, i) * ((const double *)z->x)[i];
    }
    c->api.cholmod_l_free_dense(&z, &c->common);
    return status;
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    return perron_run_direct(substitute, state, equation, y, monitor, error);
}

static void destroy(void *state) {
    cholesky *c = state;
    if (c->started) {
        c->api.cholmod_l_free_factor(&c->factors, &c->common);
        c->api.cholmod_l_finish(&c->common);
    }
    perron_sparse_system_clear(&c->system);
    free(c);
}

const perron_method perron_cholmod_method = {
    .name = "cholmod",
    .summary = "sparse Cholesky factorisation (CHOLMOD)",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES | PERRON_SYMMETRIC_ONLY,
    .analyse = analyse,
    .factor = factor,
    .run = run,
    .destroy = destroy,
};
