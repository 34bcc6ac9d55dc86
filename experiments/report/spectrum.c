/* The eigenvalues of G. Beside 1, they are α times those of S = P + u·dᵀ, so none lies outside the
 * circle of radius α, and the largest is the worst rate of power iteration. */
#include <math.h>
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "experiments/period.h"
#include "experiments/report/figure.h"
#include "solvers/eigenvalues.h"
#include "solvers/lapack.h"

enum {
    WORK_VECTORS = 64, /* for LAPACK, which works in blocks if it has the room */
    DENSE_LIMIT = 600, /* nodes, up to which all the eigenvalues are found */
    LEADING = 24,      /* those sought on a larger graph, */
};
#define TOLERANCE 1e-4 /* to this residual, */
#define TIME_SHARE 0.3 /* in this share of the limit on a run */

typedef struct spectrum {
    int count;
    double real[DENSE_LIMIT], imaginary[DENSE_LIMIT];
} spectrum;

static perron_status find_all(const perron_equation *equation, spectrum *found,
                              perron_error *error) {
    openblas_api blas;
    perron_status status = perron_load_blas(&blas, error);
    if (status) {
        return status;
    }
    size_t n = equation->links->nodes;
    double *google = perron_allocate_zeroed(n * (n + WORK_VECTORS), sizeof *google);
    if (!google) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    double *work = google + n * n;
    double *unit = work;
    for (size_t j = 0; j < n; j++) {
        unit[j] = 1;
        perron_apply_google(equation, unit, google + j * n);
        unit[j] = 0;
    }
    found->count = (int)n;
    int threads = perron_swap_blas_threads(&blas, 1);
    const lapack_int order = found->count;
    lapack_int failure = 0;
    blas.LAPACK_dgeev("N", "N", &order, google, &order, found->real, found->imaginary, NULL, &order,
                      NULL, &order, work, &(lapack_int){WORK_VECTORS * order}, &failure);
    perron_swap_blas_threads(&blas, threads);
    free(google);
    return failure ? PERRON_FAIL(error, PERRON_FAILED, "LAPACK could not find the eigenvalues")
                   : PERRON_OK;
}

static void add(spectrum *found, double real, double imaginary) {
    found->real[found->count] = real;
    found->imaginary[found->count++] = imaginary;
}

/* Unless it is there already. */
static void add_once(spectrum *found, double real, double imaginary) {
    for (int k = 0; k < found->count; k++) {
        if (hypot(found->real[k] - real, found->imaginary[k] - imaginary) <= TOLERANCE) {
            return;
        }
    }
    if (found->count < DENSE_LIMIT) {
        add(found, real, imaginary);
    }
}

/* Those on the circle need no search. A closed class of period p gives S each p-th root of 1 as an
 * eigenvalue, and there are no others of modulus 1. G keeps one 1, and has α times the rest. */
static perron_status find_on_circle(const perron_equation *equation, spectrum *found,
                                    perron_error *error) {
    perron_chain chain;
    uint32_t *periods = NULL;
    perron_status status = perron_chain_build(equation->links, equation->dangling, &chain, error);
    if (!status && !(periods = perron_chain_periods(&chain))) {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    add(found, 1, 0);
    for (uint32_t c = 0; !status && c < chain.closed_count; c++) {
        for (uint32_t k = c == 0; k < periods[c] && found->count < DENSE_LIMIT; k++) {
            double angle = 2 * M_PI * k / periods[c];
            add_once(found, equation->alpha * cos(angle), equation->alpha * sin(angle));
        }
    }
    free(periods);
    perron_chain_clear(&chain);
    return status;
}

static perron_status find_leading(perron_figure *figure, const perron_equation *equation,
                                  spectrum *found, perron_error *error) {
    double seconds = TIME_SHARE * figure->plan->control.max_seconds;
    double real[LEADING];
    double imaginary[LEADING];
    int count = 0;
    perron_status status = find_on_circle(equation, found, error);
    if (status || (status = perron_leading_eigenvalues(equation, LEADING, TOLERANCE, seconds, real,
                                                       imaginary, &count, error))) {
        return status;
    }
    int known = found->count;
    for (int k = 0; k < count; k++) {
        add_once(found, real[k], imaginary[k]);
    }
    perron_figure_say(
        figure,
        "The leading eigenvalues of the Google matrix at α = %.15g. Those on the circle "
        "(%d) follow from the closed classes and their periods. Those inside (%d) are "
        "the ones that ARPACK found to a residual of %g within %.2g s.",
        equation->alpha, known - 1, found->count - known, TOLERANCE, seconds);
    return PERRON_OK;
}

static const perron_column columns[] = {{"role"}, {"real"}, {"imaginary"}, {"modulus"}, {0}};

/* The nearest to 1 is the first. Of the largest others, the furthest right is the second. */
static void list(perron_figure *figure, const spectrum *found) {
    int first = 0;
    for (int k = 0; k < found->count; k++) {
        first = found->real[k] > found->real[first] ? k : first;
    }
    int second = -1;
    double best = -1;
    for (int k = 0; k < found->count; k++) {
        double modulus = fmin(hypot(found->real[k], found->imaginary[k]), figure->runs->alpha);
        double merit = modulus + TOLERANCE * fmin(found->real[k], modulus);
        if (k != first && merit > best + 1e-9) {
            second = k;
            best = merit;
        }
    }
    for (int k = 0; k < found->count; k++) {
        double modulus = hypot(found->real[k], found->imaginary[k]);
        const char *role = k == first ? "first" : k == second ? "second" : "other";
        perron_figure_row(figure,
                          (perron_cell[]){perron_text(role), perron_real(found->real[k]),
                                          perron_real(found->imaginary[k]), perron_real(modulus)});
        if (k == second) {
            perron_figure_set(figure, "second", modulus);
            perron_figure_say(figure,
                              " The second has modulus %.4g, the worst rate of power iteration.",
                              modulus);
        }
    }
}

static perron_status eigenvalues(perron_figure *figure, perron_error *error) {
    perron_announce(figure->plan, "%s: eigenvalues", figure->runs->subject->name);
    spectrum found = {0};
    perron_equation equation;
    perron_status status = perron_figure_pose(figure, &equation, error);
    if (!status && equation.links->nodes <= DENSE_LIMIT) {
        status = find_all(&equation, &found, error);
        perron_figure_say(figure, "All the eigenvalues of the Google matrix at α = %.15g.",
                          equation.alpha);
    } else if (!status) {
        status = find_leading(figure, &equation, &found, error);
    }
    perron_figure_set(figure, "dots", found.count);
    perron_figure_set(figure, "alpha", figure->runs->alpha);
    if (!status) {
        list(figure, &found);
    } else if (status == PERRON_UNAVAILABLE) { /* the rest of the report does not need ARPACK */
        perron_figure_say(figure, "Not drawn: %s.", error ? error->message : "no ARPACK");
        status = PERRON_OK;
    }
    perron_figure_unpose(&equation);
    return status;
}

const perron_figure_kind perron_spectrum_figure = {"eigenvalues", "Eigenvalues",
                                                   PERRON_EACH_SUBJECT, eigenvalues, columns};
