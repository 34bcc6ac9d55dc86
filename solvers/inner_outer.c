/* The inner–outer iteration of Gleich, Gray, Greif and Lau.
 *
 * PageRank is easy at a small damping β. So, with S = P + u·dᵀ, each outer step roughly solves
 *
 *     (I − βS)x = (α − β)Sx₀ + (1 − α)v
 *
 * from the last outer iterate x₀, by inner steps x ← (1 − γ)Gx₀ + γGx, where γ = β ÷ α. Once one
 * inner step is enough, that is power iteration, which takes over.
 *
 * An iteration here is an inner step: one pass. The first few damp the errors whose eigenvalues lie
 * away from α, which saves up to a fifth of power iteration's passes on a web graph at α = 0.99. */
#include <math.h>
#include <string.h>

#include "solvers/table.h"
#include "solvers/vectors.h"

#define BETA 0.5
#define INNER_TOLERANCE 1e-2

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    return perron_vectors_new(setup, 2, state, error);
}

/* The residual of x in the inner system: how far an inner step would move it. */
static double inner_residual(size_t n, double gamma, const double *gx0, const double *gx,
                             const double *x) {
    double norm = 0;
    for (size_t i = 0; i < n; i++) {
        norm += fabs((1 - gamma) * gx0[i] + gamma * gx[i] - x[i]);
    }
    return norm;
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    size_t n = equation->links->nodes;
    double *gx = state;
    double *gx0 = gx + n;
    double gamma = equation->alpha > BETA ? BETA / equation->alpha : 1;
    double outer_residual = 0; /* which falls steadily, as the inner steps' residuals do not */
    bool one_was_enough = false;
    for (int inner_steps = 0; !one_was_enough; inner_steps++) {
        double residual = perron_apply_google(equation, x, gx);
        if (inner_steps == 0 || inner_residual(n, gamma, gx0, gx, x) < INNER_TOLERANCE) {
            one_was_enough = inner_steps == 1;
            inner_steps = 0;
            outer_residual = residual;
            memcpy(gx0, gx, n * sizeof *gx);
        }
        perron_combine(equation, 1 - gamma, gx0, gamma, gx, x);
        if (!perron_monitor_next(monitor, x, equation->alpha * outer_residual, 1)) {
            return PERRON_OK;
        }
    }
    return perron_power_method.run(gx, equation, x, monitor, error);
}

const perron_method perron_inner_outer_method = {
    .name = "inner-outer",
    .summary = "inner–outer iteration, after Gleich, Gray, Greif and Lau",
    .analyse = analyse,
    .run = run,
    .destroy = free,
};
