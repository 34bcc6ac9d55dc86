/* Jacobi's method on (I − αP)y = v: solve equation i for y(i), using only the old values:
 *
 *     y(i) ← y(i) + r(i) ÷ (1 − αP(i, i)),  where r = v − (I − αP)y.
 *
 * An iteration is one pass, and shrinks ‖r‖₁ by α or better. Without self-loops it sums the series
 * v + αPv + α²P²v + …. It gains on power iteration only where self-loops hold much of the score;
 * it is here as the step from that method to Gauss–Seidel. */
#include "solvers/residual.h"
#include "solvers/table.h"
#include "solvers/vectors.h"

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    return perron_vectors_new(setup, 2, state, error);
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    double *r = state;
    double *diagonal = r + equation->links->nodes;
    for (uint32_t i = 0; i < equation->links->nodes; i++) {
        diagonal[i] = 1 - equation->alpha * perron_self_share(equation->links, i);
    }
    double estimate = 0;
    do {
        perron_system_residual(equation, y, r);
        for (uint32_t i = 0; i < equation->links->nodes; i++) {
            y[i] += r[i] / diagonal[i];
        }
        estimate = equation->alpha * perron_norm1(equation, r) / perron_total(equation, y);
    } while (perron_monitor_next(monitor, y, estimate, 1));
    return PERRON_OK;
}

const perron_method perron_jacobi_method = {
    .name = "jacobi",
    .summary = "Jacobi iteration on the linear system",
    .traits = PERRON_LINEAR_SYSTEM,
    .analyse = analyse,
    .run = run,
    .destroy = free,
};
