/* The answer in exact fractions, rounded once at the end.
 *
 * With a rational α, such as 17/20, and rational weights, PageRank is rational too. FLINT solves
 * the dense system modulo a prime and lifts the solution digit by digit (Dixon's method).
 *
 * The fractions grow to hundreds or thousands of digits, so the cost is over n³ and it is for small
 * graphs only. It never wins on time: it is the check that owes nothing to floating point.
 * `perron explain --exact` prints the fractions themselves. */
#include <math.h>
#include <stdlib.h>

#include "solvers/afford.h"
#include "solvers/fractions.h"
#include "solvers/table.h"

enum {
    MAX_NODES = 1000
};

/* About how many bits the weights take, over a common denominator. */
static double weight_bits(const perron_links *links) {
    double least = 1;
    double most = 1;
    bool whole = true;
    for (uint64_t k = 0; links->weight && k < links->count; k++) {
        least = links->weight[k] > 0 ? fmin(least, links->weight[k]) : least;
        most = fmax(most, links->weight[k]);
        whole &= links->weight[k] == floor(links->weight[k]);
    }
    return log2(most) - log2(least) + (whole ? 0 : 53);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    double n = setup->links->nodes;
    if (n > MAX_NODES) {
        return PERRON_FAIL(error, PERRON_TOO_BIG,
                           "exact takes up to %d nodes, not %.0f; the solver auto would do",
                           MAX_NODES, n);
    }
    double words = 1 + weight_bits(setup->links) / 16;
    perron_status status =
        perron_afford(setup, 100 * words * n * n, 50 * words * words * n * n * n, error);
    if (status) {
        return status;
    }
    flint_api *flint = *state = malloc(sizeof *flint);
    return flint ? flint_load(flint, error) : PERRON_OUT_OF_MEMORY(error);
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    const flint_api *flint = state;
    perron_fractions f;
    fmpq_mat_t answer;
    perron_fractions_init(&f, flint, equation);
    flint->fmpq_mat_init(answer, f.n, 1);
    perron_fractions_solve(&f, answer); /* the core keeps α = 1 to itself */
    for (slong i = 0; i < f.n; i++) {
        x[i] = perron_fraction_value(&f, perron_entry(answer, i, 0));
    }
    flint->fmpq_mat_clear(answer);
    perron_fractions_clear(&f);
    while (perron_monitor_next(monitor, x, 0, 1)) {
    }
    return PERRON_OK;
}

const perron_method perron_exact_method = {
    .name = "exact",
    .summary = "exact fractions (FLINT), for up to 1,000 nodes",
    .traits = PERRON_NO_ITERATES,
    .analyse = analyse,
    .run = run,
    .destroy = free,
};
