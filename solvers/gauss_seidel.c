/* Gauss–Seidel on (I − αP)y = v: solve equation i for y(i), in node order, using each new value at
 * once. With a relaxation factor ω, move ω times as far (SOR):
 *
 *     y(i) ← y(i) + ω·(v(i) + α(Py)(i) − y(i)) ÷ (1 − αP(i, i)).
 *
 * A sweep is one pass. For ω ≤ 1 it always converges, and at ω = 1 it takes about half the passes
 * of power iteration on web graphs. A larger ω helps on undirected graphs, and may diverge on
 * directed ones. */
#include "solvers/gauss_seidel.h"

#include <math.h>
#include <stdlib.h>

#include "solvers/table.h"

typedef struct sweeper {
    const perron_links *links;
    double omega;
    double *step; /* ω ÷ (1 − αP(i, i)) */
    double *z;    /* y · share: what a node sends along a link of weight 1 */
} sweeper;

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    sweeper *s = *state = malloc(sizeof *s);
    if (!s) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    *s = (sweeper){.links = setup->links,
                   .omega = setup->settings.relaxation > 0 ? setup->settings.relaxation : 1,
                   .step = perron_allocate(setup->links->nodes, sizeof(double)),
                   .z = perron_allocate(setup->links->nodes, sizeof(double))};
    return s->step && s->z ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

static perron_status factor(void *state, double alpha, perron_error *error) {
    (void)error;
    const sweeper *s = state;
    for (uint32_t i = 0; i < s->links->nodes; i++) {
        s->step[i] = s->omega / (1 - alpha * perron_self_share(s->links, i));
    }
    return PERRON_OK;
}

static void start_from(const sweeper *s, const double *y) {
    for (uint32_t i = 0; i < s->links->nodes; i++) {
        s->z[i] = y[i] * s->links->share[i];
    }
}

/* Returns the 1-norm of the residuals that it met on its way. */
static double sweep(const sweeper *s, double alpha, perron_distribution v, double *y) {
    const perron_links links = *s->links;
    double norm = 0;
    for (uint32_t i = 0; i < links.nodes; i++) {
        double residual = perron_at(v, i) + alpha * perron_row_sum(&links, i, s->z) - y[i];
        y[i] += s->step[i] * residual;
        s->z[i] = y[i] * links.share[i];
        norm += fabs(residual);
    }
    return norm;
}

void perron_sweep_once(void *state, double alpha, perron_distribution b, double *y) {
    start_from(state, y);
    sweep(state, alpha, b, y);
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    start_from(state, y);
    /* The sweep has cleared part of what it met, so the estimate errs low and the bound decides. */
    double estimate = 0;
    do {
        estimate = sweep(state, equation->alpha, equation->teleport, y) / 4;
        estimate /= perron_norm1(equation, y);
    } while (perron_monitor_next(monitor, y, estimate, 1));
    return PERRON_OK;
}

static void destroy(void *state) {
    sweeper *s = state;
    free(s->step);
    free(s->z);
    free(s);
}

const perron_method perron_gauss_seidel_method = {
    .name = "gauss-seidel",
    .summary = "Gauss–Seidel sweeps in node order, with optional relaxation",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_USES_RELAXATION,
    .analyse = analyse,
    .factor = factor,
    .run = run,
    .destroy = destroy,
};
