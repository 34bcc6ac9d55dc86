/* Van der Vorst's BiCGSTAB on Ay = b (see krylov.h).
 *
 * Each iteration takes a step of the biconjugate gradient method along p, which leaves the residual
 * orthogonal to a fixed shadow vector, and then the step along that residual which most shrinks it.
 * Short recurrences take the place of GMRES's basis, but the residual may rise on its way down, and
 * a division may break down. Either way the method restarts, with a new shadow.
 *
 * An iteration costs two passes, and it needs seven vectors. With the preconditioner it is often
 * the fastest textbook method on web graphs as α nears 1. */
#include <math.h>

#include "solvers/krylov.h"
#include "solvers/table.h"

enum {
    VECTORS = 5,
    PATIENCE = 50, /* iterations without a smaller residual */
};

/* Two vectors are orthogonal, as far as rounding can tell, when their cosine is below this. */
#define ORTHOGONAL 1e-14

typedef struct recurrence {
    double *shadow; /* of length 1 */
    double *p, *ap, *ar;
    double rho; /* shadow · r */
} recurrence;

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    return perron_krylov_new(setup, VECTORS * (size_t)setup->links->nodes, state, error);
}

/* shadow · x, or 0 if they are orthogonal. */
static double against_shadow(const perron_equation *equation, const recurrence *c,
                             const double *x) {
    double product = perron_dot(equation, c->shadow, x);
    return fabs(product) > ORTHOGONAL * sqrt(perron_dot(equation, x, x)) ? product : 0;
}

/* Moves y along `direction`, which A takes to `image`, and r with it. */
static void move(const perron_krylov *krylov, double length, const double *direction,
                 const double *image, double *y) {
    perron_combine(krylov->equation, 1, y, length, direction, y);
    perron_combine(krylov->equation, 1, krylov->r, -length, image, krylov->r);
}

/* One iteration. Leaves ρ = 0 if no other can follow, and returns false if even this one fails. */
static bool iterate(perron_krylov *krylov, recurrence *c, double *y) {
    const perron_equation *equation = krylov->equation;
    const double *r = krylov->r;
    perron_krylov_apply(krylov, c->p, c->ap);
    double sigma = against_shadow(equation, c, c->ap);
    if (sigma == 0) {
        return false;
    }
    move(krylov, c->rho / sigma, c->p, c->ap, y);

    perron_krylov_apply(krylov, r, c->ar);
    double length_squared = perron_dot(equation, c->ar, c->ar);
    double omega = isnormal(length_squared) ? perron_dot(equation, c->ar, r) / length_squared : 0;
    move(krylov, omega, r, c->ar, y);

    c->rho = isnormal(omega) ? against_shadow(equation, c, r) : 0;
    if (c->rho != 0) {
        perron_combine(equation, 1, c->p, -omega, c->ap, c->p);
        perron_combine(equation, 1, r, c->rho / (sigma * omega), c->p, c->p);
    }
    return true;
}

static void cycle(perron_krylov *krylov, double *y) {
    const perron_equation *equation = krylov->equation;
    size_t n = equation->links->nodes;
    double *work = krylov->work;
    double *best = work + 4 * n;
    recurrence c = {work, work + n, work + 2 * n, work + 3 * n};
    c.rho = sqrt(perron_dot(equation, krylov->r, krylov->r));
    perron_multiply(equation, 1 / c.rho, krylov->r, c.shadow);
    perron_multiply(equation, 1, krylov->r, c.p);

    double least = INFINITY;
    for (int idle = 0; idle < PATIENCE; idle++) {
        if (c.rho == 0 || !iterate(krylov, &c, y)) {
            return;
        }
        double estimate = perron_krylov_estimate(krylov, y);
        if (!perron_krylov_next(krylov, y, estimate)) {
            return;
        }
        if (estimate <= least) {
            least = estimate;
            idle = 0;
            perron_multiply(equation, 1, y, best);
        }
    }
    perron_multiply(equation, 1, best, y);
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    perron_krylov_run(state, cycle, 2, equation, y, monitor);
    return PERRON_OK;
}

const perron_method perron_bicgstab_method = {
    .name = "bicgstab",
    .summary = "BiCGSTAB, optionally preconditioned by Gauss–Seidel",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_USES_PRECONDITION,
    .analyse = analyse,
    .factor = perron_krylov_factor,
    .run = run,
    .destroy = perron_krylov_free,
};
