/* Power iteration with the quadratic extrapolation of Kamvar, Haveliwala, Manning and Golub.
 *
 * Suppose that x₀ is a mixture of just three eigenvectors of G. Then its next three iterates give
 * the other two eigenvalues away: with yₖ = xₖ − x₀, there are γ₁ and γ₂ such that
 * γ₁y₁ + γ₂y₂ + y₃ = 0, and
 *
 *     (γ₁ + γ₂ + 1)x₁ + (γ₂ + 1)x₂ + x₃
 *
 * is the answer, but for scale. Every few steps, fit γ by least squares and jump there.
 *
 * An iteration is one pass, and it needs three extra vectors. It wins over power iteration where
 * one or two eigenvalues are slow, as on small sites. A large crawl has too many for it to help
 * much. */
#include <string.h>

#include "solvers/table.h"
#include "solvers/vectors.h"

enum {
    PERIOD = 10, /* steps from one extrapolation to the next */
    KEPT = 4,    /* iterates */
};

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    return perron_vectors_new(setup, KEPT - 1, state, error);
}

/* Takes from y its part along q, and returns that part's coefficient. */
static double project_out(const perron_equation *equation, const double *q, double *y) {
    double length_squared = perron_dot(equation, q, q);
    double part = length_squared > 0 ? perron_dot(equation, q, y) / length_squared : 0;
    perron_combine(equation, 1, y, -part, q, y);
    return part;
}

/* Replaces x₃, using up x₀, x₁ and x₂. What the fit leaves over is the residual of the vector that
 * G takes to the new one. If that is no better than `residual`, x₃ stays. Returns the better. */
static double extrapolate(const perron_equation *equation, double *const x[KEPT], double residual) {
    double *y1 = x[1];
    double *y2 = x[2];
    double *y3 = x[0];
    perron_combine(equation, 1, x[1], -1, x[0], y1);
    perron_combine(equation, 1, x[2], -1, x[0], y2);
    perron_combine(equation, 1, x[3], -1, x[0], y3);

    double r12 = project_out(equation, y1, y2); /* Gram–Schmidt */
    double r13 = project_out(equation, y1, y3);
    double r23 = project_out(equation, y2, y3);
    double gamma2 = -r23;
    double gamma1 = -r13 - r12 * gamma2;
    double scale = gamma1 + 2 * gamma2 + 3;
    double left_over = perron_norm1(equation, y3) / scale;
    if (!(scale > 0 && left_over < residual)) {
        return residual;
    }
    /* The formula above as a correction to x₃, in the orthogonal vectors that are left. */
    double beta0 = (gamma1 + gamma2 + 1) / scale;
    double beta1 = (gamma2 + 1) / scale;
    double back = beta0 + beta1;
    perron_combine(equation, beta0 + beta1 * r12 - back * r13, y1, beta1 - back * r23, y2, y1);
    perron_combine(equation, 1, y1, -back, y3, y1);
    perron_combine(equation, 1, x[3], 1, y1, x[3]);
    return left_over;
}

static perron_status run(void *state, const perron_equation *equation, double *start,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    size_t n = equation->links->nodes;
    double *room = state;
    double *x[KEPT] = {room, room + n, room + 2 * n, start};
    for (uint64_t step = 1;; step++) {
        double *oldest = x[0];
        memmove(x, x + 1, (KEPT - 1) * sizeof *x);
        x[3] = oldest;
        double residual = perron_apply_google(equation, x[2], x[3]);
        if (step % PERIOD == 0) {
            residual = extrapolate(equation, x, residual);
        }
        if (!perron_monitor_next(monitor, x[3], equation->alpha * residual, 1)) {
            return PERRON_OK;
        }
    }
}

const perron_method perron_extrapolation_method = {
    .name = "extrapolation",
    .summary = "power iteration with quadratic extrapolation, after Kamvar and others",
    .analyse = analyse,
    .run = run,
    .destroy = free,
};
