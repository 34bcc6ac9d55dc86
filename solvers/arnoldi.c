/* The restarted Arnoldi method of Golub and Greif.
 *
 * From x, build an orthonormal basis Q of {x, Gx, …, Gᵏ⁻¹x}, so that GQ = Q₊H, where Q₊ has one
 * more column and H is (k + 1) × k. The eigenvalue is known to be 1, so look for the unit vector
 * x = Qs with the least ‖Gx − x‖₂ = ‖(H − I)s‖₂: s is the last right singular vector of H − I.
 * Then restart from that x. Restarts can come to a standstill, which power steps then break.
 *
 * An iteration costs k passes, 2k²n operations and k + 1 vectors. It wins over power iteration as
 * α nears 1. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/afford.h"
#include "solvers/gram_schmidt.h"
#include "solvers/lapack.h"
#include "solvers/pace.h"
#include "solvers/table.h"

enum {
    DEFAULT_SUBSPACE = 8
};

typedef struct arnoldi {
    openblas_api blas;
    size_t n, k;
    double *basis;      /* k + 1 vectors */
    double *hessenberg; /* H − I, by columns of k + 1 */
    double *singular;   /* its singular values, */
    double *right;      /* its right singular vectors, as rows, */
    double *work;       /* and room for LAPACK */
} arnoldi;

static size_t work_size(size_t k) {
    return 5 * (k + 1);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    size_t n = setup->links->nodes;
    size_t k = setup->settings.subspace ? (size_t)setup->settings.subspace : DEFAULT_SUBSPACE;
    k = k < n ? k : n;
    perron_status status = perron_afford(setup, 8.0 * (double)((k + 1) * (n + 2 * k)), 0, error);
    if (status) {
        return status;
    }
    arnoldi *a = *state = malloc(sizeof *a);
    if (!a) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    *a = (arnoldi){.n = n,
                   .k = k,
                   .basis = perron_allocate((k + 1) * n, sizeof(double)),
                   .hessenberg = perron_allocate((k + 1) * k, sizeof(double)),
                   .singular = perron_allocate(k, sizeof(double)),
                   .right = perron_allocate(k * k, sizeof(double)),
                   .work = perron_allocate(work_size(k), sizeof(double))};
    return a->basis && a->hessenberg && a->singular && a->right && a->work
               ? perron_load_blas(&a->blas, error)
               : PERRON_OUT_OF_MEMORY(error);
}

/* Builds up to `wanted` columns, and returns how many. It stops early at a breakdown, which is good
 * news: the space is closed under G, so it holds the answer. */
static size_t expand(const arnoldi *a, const perron_equation *equation, const double *x,
                     size_t wanted) {
    perron_multiply(equation, 1 / sqrt(perron_dot(equation, x, x)), x, a->basis);
    memset(a->hessenberg, 0, (a->k + 1) * a->k * sizeof(double));
    for (size_t j = 0; j < wanted; j++) {
        double *h = a->hessenberg + j * (a->k + 1);
        perron_apply_google(equation, a->basis + j * a->n, a->basis + (j + 1) * a->n);
        bool independent = perron_orthonormalise(equation, a->basis, j, h);
        h[j] -= 1;
        if (!independent) {
            return j + 1;
        }
    }
    return wanted;
}

/* Sets x to the best vector in the first m columns, with a positive sum, and estimates its residual
 * as the monitor wants it. */
static perron_status extract(const arnoldi *a, const perron_equation *equation, size_t m, double *x,
                             double *residual, perron_error *error) {
    lapack_int columns = (lapack_int)m;
    lapack_int stride = (lapack_int)a->k + 1;
    lapack_int room = (lapack_int)work_size(a->k);
    lapack_int info = 0;
    a->blas.LAPACK_dgesvd("N", "A", &(lapack_int){columns + 1}, &columns, a->hessenberg, &stride,
                          a->singular, NULL, &stride, a->right, &columns, a->work, &room, &info);
    if (info) {
        return PERRON_FAIL(error, PERRON_FAILED, "arnoldi's singular value decomposition failed");
    }
    const double *s = a->right + m - 1;
    perron_multiply(equation, s[0], a->basis, x);
    for (size_t j = 1; j < m; j++) {
        perron_combine(equation, 1, x, s[j * m], a->basis + j * a->n, x);
    }
    double total = perron_total(equation, x);
    if (total < 0) {
        perron_multiply(equation, -1, x, x);
    }
    *residual = a->singular[m - 1] / perron_norm1(equation, x); /* a 2-norm, so it errs low */
    return PERRON_OK;
}

/* Returns whether the run goes on. */
static bool take_power_steps(const arnoldi *a, const perron_equation *equation, size_t steps,
                             double *x, perron_monitor *monitor) {
    bool going = true;
    for (; going && steps > 0; steps--) {
        double change = perron_apply_google(equation, x, a->basis);
        perron_multiply(equation, 1, a->basis, x);
        going = perron_monitor_next(monitor, x, change / perron_norm1(equation, x), 1);
    }
    return going;
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    const arnoldi *a = state;
    double least = INFINITY;
    size_t idle = 0; /* passes since the residual last kept pace */
    for (;;) {
        size_t wanted = (size_t)fmin((double)a->k, perron_monitor_passes_left(monitor));
        size_t built = expand(a, equation, x, wanted);
        double residual = 0;
        perron_status status = extract(a, equation, built, x, &residual, error);
        if (status || !perron_monitor_next(monitor, x, residual, (double)built)) {
            return status;
        }
        idle += built;
        if (isinf(least) || perron_keeps_pace(least, residual, equation->alpha, (double)idle)) {
            least = residual;
            idle = 0;
        } else if (idle > PERRON_STUCK_PASSES) {
            if (!take_power_steps(a, equation, idle, x, monitor)) {
                return PERRON_OK;
            }
            idle *= 2;
        }
    }
}

static void destroy(void *state) {
    arnoldi *a = state;
    free(a->basis);
    free(a->hessenberg);
    free(a->singular);
    free(a->right);
    free(a->work);
    free(a);
}

const perron_method perron_arnoldi_method = {
    .name = "arnoldi",
    .summary = "restarted Arnoldi with the known eigenvalue, after Golub and Greif",
    .traits = PERRON_USES_SUBSPACE,
    .analyse = analyse,
    .run = run,
    .destroy = destroy,
};
