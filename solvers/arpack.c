/* Sorensen's implicitly restarted Arnoldi method, by ARPACK: what `eigs` runs in SciPy and Octave.
 *
 * With a basis of k vectors, GQ = QH + f·eₖᵀ, an eigenpair (θ, s) of the small matrix H gives the
 * Ritz vector Qs. Shifted QR steps then filter out the worse half of the Ritz vectors, and the
 * basis grows again from the better half. Unlike `arnoldi`, it does not use the known eigenvalue.
 *
 * An iteration is a restart: k ÷ 2 passes, and k + 4 vectors. It takes few passes when α is near 1,
 * but does much dense work between them. Solves take turns, so a callback must not start another.
 */
#include <math.h>
#include <stdlib.h>

#include "solvers/afford.h"
#include "solvers/restarts.h"
#include "solvers/table.h"

enum {
    DEFAULT_SUBSPACE = 12
};

typedef struct ritz_solver {
    perron_restarts process;
    double *dense; /* H, its eigenvectors and eigenvalues, and room for LAPACK */
} ritz_solver;

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    double n = setup->links->nodes;
    double wanted = fmin(setup->settings.subspace ? setup->settings.subspace : DEFAULT_SUBSPACE, n);
    perron_status status = perron_afford(setup, 8 * (wanted + 4) * (n + 5 * wanted), 0, error);
    if (status) {
        return status;
    }
    ritz_solver *a = *state = calloc(1, sizeof *a);
    if (!a) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if ((status = perron_restarts_new((size_t)n, (size_t)wanted, &a->process, error))) {
        return status;
    }
    a->dense = perron_allocate(a->process.k * (2 * a->process.k + 6), sizeof(double));
    return a->dense ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

/* The eigenvector of H whose eigenvalue is nearest 1, or its real part; NULL if LAPACK fails. */
static const double *nearest_to_one(const ritz_solver *a, double *distance) {
    size_t k = a->process.k;
    double *h = a->dense;
    double *vectors = h + k * k;
    double *real = vectors + k * k;
    double *imaginary = real + k;
    for (size_t at = 0; at < k * k; at++) {
        h[at] = at % k <= at / k + 1 ? a->process.hessenberg[at] : 0;
    }
    lapack_int order = (lapack_int)k;
    lapack_int info = 0;
    a->process.blas.LAPACK_dgeev("N", "V", &order, h, &order, real, imaginary, NULL, &order,
                                 vectors, &order, imaginary + k, &(lapack_int){4 * order}, &info);
    if (info) {
        return NULL;
    }
    const double *nearest = NULL;
    for (size_t j = 0; j < k; j++) {
        if (!nearest || hypot(real[j] - 1, imaginary[j]) < *distance) {
            *distance = hypot(real[j] - 1, imaginary[j]);
            nearest = vectors + j * k;
        }
    }
    return nearest;
}

/* Sets x = ±Qs, with a positive sum, and estimates its residual from Gx − x = (θ − 1)x + f·sₖ. */
static bool extract(const ritz_solver *a, const perron_equation *equation, double *x,
                    double *residual) {
    const perron_restarts *process = &a->process;
    double distance = 0;
    const double *s = nearest_to_one(a, &distance);
    if (!s) {
        return false;
    }
    for (size_t j = 0; j < process->k; j++) {
        perron_combine(equation, j > 0, x, s[j], process->basis + j * process->n, x);
    }
    if (perron_total(equation, x) < 0) {
        perron_multiply(equation, -1, x, x);
    }
    double along_f = fabs(s[process->k - 1]) * perron_norm1(equation, process->remainder);
    *residual = distance + along_f / perron_norm1(equation, x);
    return true;
}

/* Runs ARPACK from x. Returns whether to begin again from the new x: after a stop that was proposed
 * in vain, rounding has probably spoilt the basis. */
static bool iterate(ritz_solver *a, const perron_equation *equation, double *x,
                    perron_monitor *monitor) {
    double residual = 2; /* the most that it can be */
    for (double passes = 0;;) {
        perron_pause pause = perron_restarts_advance(&a->process, equation);
        if (pause == PERRON_AFTER_PRODUCT) {
            if (++passes + 1 > perron_monitor_passes_left(monitor)) {
                return perron_monitor_next(monitor, x, residual, passes);
            }
            continue;
        }
        if (pause == PERRON_BROKEN || !extract(a, equation, x, &residual)) {
            return false;
        }
        bool proposed = residual <= perron_monitor_target(monitor);
        bool more = perron_monitor_next(monitor, x, residual, passes);
        if (!more || proposed || pause == PERRON_AT_END) {
            return more;
        }
        passes = 0;
    }
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    ritz_solver *a = state;
    for (bool again = true; again;) {
        perron_restarts_begin(&a->process, "LR", x, equation->links->nodes);
        again = iterate(a, equation, x, monitor);
        perron_restarts_end(&a->process);
    }
    return PERRON_OK;
}

static void destroy(void *state) {
    ritz_solver *a = state;
    perron_restarts_clear(&a->process);
    free(a->dense);
    free(a);
}

const perron_method perron_arpack_method = {
    .name = "arpack",
    .summary = "implicitly restarted Arnoldi (ARPACK)",
    .traits = PERRON_USES_SUBSPACE,
    .analyse = analyse,
    .run = run,
    .destroy = destroy,
};
