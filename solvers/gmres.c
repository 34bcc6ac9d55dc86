/* Restarted GMRES, of Saad and Schultz, on Ay = b (see krylov.h).
 *
 * From the residual r, build an orthonormal basis Q of {r, Ar, A²r, …}, so that AQ = Q₊H. Of all
 * y + Qs, take the one with the least residual in the 2-norm. That is a small least-squares problem
 * in H, which Givens rotations keep triangular as it grows. After k vectors, restart.
 *
 * An iteration costs one pass and about 2kn operations, and it needs k + 4 vectors. It takes fewer
 * passes than power iteration as α nears 1, and far fewer with the preconditioner. */
#include <math.h>

#include "solvers/gram_schmidt.h"
#include "solvers/krylov.h"
#include "solvers/table.h"

enum {
    DEFAULT_SUBSPACE = 10
};

typedef struct workspace {
    size_t n, k;
    double *basis;    /* k + 1 vectors */
    double *iterate;  /* y + Qs */
    double *triangle; /* H after the rotations, by columns of k + 1 */
    double *g;        /* ‖r‖₂·e₁ after the rotations */
    double *cosine, *sine, *s;
} workspace;

static size_t subspace(const perron_setup *setup) {
    size_t k = setup->settings.subspace ? (size_t)setup->settings.subspace : DEFAULT_SUBSPACE;
    return k < setup->links->nodes ? k : setup->links->nodes;
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    size_t k = subspace(setup);
    return perron_krylov_new(setup, (k + 2) * setup->links->nodes + (k + 1) * (k + 4), state,
                             error);
}

static workspace lay_out(const perron_krylov *krylov) {
    workspace w = {krylov->setup->links->nodes, subspace(krylov->setup), krylov->work};
    w.iterate = w.basis + (w.k + 1) * w.n;
    w.triangle = w.iterate + w.n;
    w.g = w.triangle + (w.k + 1) * w.k;
    w.cosine = w.g + w.k + 1;
    w.sine = w.cosine + w.k;
    w.s = w.sine + w.k;
    return w;
}

static void rotate(const workspace *w, size_t i, double *column) {
    double upper = column[i];
    column[i] = w->cosine[i] * upper + w->sine[i] * column[i + 1];
    column[i + 1] = w->cosine[i] * column[i + 1] - w->sine[i] * upper;
}

/* Brings h, column j of H, into the triangle. Returns false if that would be singular. */
static bool absorb(const workspace *w, size_t j, double *h) {
    for (size_t i = 0; i < j; i++) {
        rotate(w, i, h);
    }
    double length = hypot(h[j], h[j + 1]);
    if (!(length >= PERRON_BREAKDOWN)) {
        return false;
    }
    w->cosine[j] = h[j] / length;
    w->sine[j] = h[j + 1] / length;
    w->g[j + 1] = 0;
    rotate(w, j, h);
    rotate(w, j, w->g);
    return true;
}

/* out = y + Qs for the first m columns, by back substitution. */
static void form(const workspace *w, const perron_equation *equation, size_t m, const double *y,
                 double *out) {
    for (size_t i = m; i-- > 0; y = out) {
        double sum = w->g[i];
        for (size_t j = i + 1; j < m; j++) {
            sum -= w->triangle[i + j * (w->k + 1)] * w->s[j];
        }
        w->s[i] = sum / w->triangle[i + i * (w->k + 1)];
        perron_combine(equation, 1, y, w->s[i], w->basis + i * w->n, out);
    }
}

static void cycle(perron_krylov *krylov, double *y) {
    const perron_equation *equation = krylov->equation;
    const workspace w = lay_out(krylov);
    double *r = krylov->r;
    w.g[0] = sqrt(perron_dot(equation, r, r));
    perron_multiply(equation, 1 / w.g[0], r, w.basis);
    size_t m = 0;
    for (bool more = true; more && m < w.k;) {
        double *h = w.triangle + m * (w.k + 1);
        double *next = w.basis + (m + 1) * w.n;
        perron_krylov_apply(krylov, w.basis + m * w.n, next);
        more = perron_orthonormalise(equation, w.basis, m, h); /* if not, the answer is in reach */
        if (!absorb(&w, m, h)) {
            break;
        }
        perron_combine(equation, w.sine[m] * w.sine[m], r, w.cosine[m] * w.g[m + 1], next, r);
        m++;
        double estimate = perron_krylov_estimate(krylov, y);
        bool wanted = perron_monitor_needs_iterate(krylov->monitor, estimate, krylov->unreported);
        if (wanted) {
            form(&w, equation, m, y, w.iterate);
        }
        more &= perron_krylov_next(krylov, wanted ? w.iterate : NULL, estimate);
    }
    form(&w, equation, m, y, y);
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    perron_krylov_run(state, cycle, 1, equation, y, monitor);
    return PERRON_OK;
}

const perron_method perron_gmres_method = {
    .name = "gmres",
    .summary = "restarted GMRES, optionally preconditioned by Gauss–Seidel",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_USES_SUBSPACE | PERRON_USES_PRECONDITION,
    .analyse = analyse,
    .factor = perron_krylov_factor,
    .run = run,
    .destroy = perron_krylov_free,
};
