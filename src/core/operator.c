/* Products with the Google matrix and with I − αP. */
#include "core/operator.h"

#include <math.h>

#include "core/machine.h"

typedef struct product {
    const perron_equation *equation;
    const double *x;
    double *out;
    perron_mass mass;
} product;

enum {
    LANES = 4,
    BLOCK = 4 * LANES
};

/* As in a long row's sum, no term passes through more than PERRON_ROW_ROUNDINGS roundings. */
PERRON_KERNEL void spread_block(const double *restrict x, const double *restrict share,
                                double *restrict z, size_t length, perron_sum sums[2]) {
    double all[BLOCK] = {0};
    double stuck[BLOCK] = {0};
    for (size_t k = 0; k < length; k++) {
        z[k] = x[k] * share[k];
        all[k] = x[k];
        stuck[k] = share[k] == 0 ? x[k] : 0;
    }
    for (size_t half = BLOCK / 2; half > 0; half /= 2) {
        for (size_t k = 0; k < half; k++) {
            all[k] += all[k + half];
            stuck[k] += stuck[k + half];
        }
    }
    perron_sum_add(&sums[0], all[0]);
    perron_sum_add(&sums[1], stuck[0]);
}

PERRON_WIDE static perron_totals spread_range(const void *context, uint32_t begin, uint32_t end) {
    const product *job = context;
    const double *share = job->equation->links->share;
    double *z = job->equation->scratch;
    perron_sum sums[2] = {{0}};
    size_t i = begin;
    for (; i + BLOCK <= end; i += BLOCK) {
        spread_block(job->x + i, share + i, z + i, BLOCK, sums);
    }
    spread_block(job->x + i, share + i, z + i, end - i, sums);
    return (perron_totals){{perron_sum_value(sums[0]), perron_sum_value(sums[1])}};
}

perron_mass perron_spread(const perron_equation *equation, const double *x) {
    uint32_t nodes = equation->links->nodes;
    const product job = {.equation = equation, .x = x};
    perron_totals totals = perron_team_loop(equation->team, nodes, nodes, spread_range, &job);
    return (perron_mass){totals.sum[0], totals.sum[1]};
}

perron_totals perron_over_rows(const perron_equation *equation, perron_loop *loop,
                               const void *context) {
    const perron_links *links = equation->links;
    return perron_team_loop(equation->team, links->nodes, links->count + 4ULL * links->nodes, loop,
                            context);
}

static perron_totals google_range(const void *context, uint32_t begin, uint32_t end) {
    const product job = *(const product *)context;
    const perron_equation equation = *job.equation;
    double change = 0;
    for (uint32_t i = begin; i < end; i++) {
        job.out[i] = perron_google_row(&equation, job.mass, i);
        change += fabs(job.out[i] - job.x[i]);
    }
    return (perron_totals){{change}};
}

double perron_apply_google(const perron_equation *equation, const double *x, double *out) {
    const product job = {equation, x, out, perron_spread(equation, x)};
    return perron_over_rows(equation, google_range, &job).sum[0];
}

static perron_totals system_range(const void *context, uint32_t begin, uint32_t end) {
    const product job = *(const product *)context;
    const perron_equation equation = *job.equation;
    for (uint32_t i = begin; i < end; i++) {
        job.out[i] =
            job.x[i] - equation.alpha * perron_row_sum(equation.links, i, equation.scratch);
    }
    return (perron_totals){0};
}

void perron_apply_system(const perron_equation *equation, const double *y, double *out) {
    const product job = {equation, y, out, perron_spread(equation, y)};
    perron_over_rows(equation, system_range, &job);
}
