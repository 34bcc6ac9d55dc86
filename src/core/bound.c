/* Every term of (Gx)(i) is a product of numbers that are not negative, so a term that passes
 * through k roundings is off by a relative k·ε/2 at most. The allowance counts them, row by row.
 * It also covers the rounding of α and of the weights when they were read as decimals. */
#include "core/bound.h"

#include <float.h>
#include <math.h>

#include "core/machine.h"
#include "core/vector.h"

enum {
    /* A link: 1 ÷ out-weight, times x, times α, plus the jumps. Its row's additions come on top. */
    LINK_ROUNDINGS = 4,
    /* With weights: reading and merging them, once above and once below the line (4), summing the
     * out-weight, and the product. */
    WEIGHT_ROUNDINGS = 6,
    /* A jump along u: dᵀx (6), scaling u to sum 1 (8), two products and two additions. A jump along
     * v takes fewer. */
    JUMP_ROUNDINGS = 18,
    /* α as a double, the terms of second order, and underflow. */
    SPARE_ROUNDINGS = 2,
    /* Adding up the parts of a sum rounds it once more. A jump has two such sums, dᵀx and that of
     * u, and a link has one, its out-weight. */
    PART_ROUNDINGS = 2,
};

typedef struct proof {
    const perron_equation *equation;
    const double *x;
    double *residuals;
    perron_mass mass;
} proof;

/* Totals |r|, and each row's value times the additions in its sum. */
PERRON_WIDE static perron_totals residual_range(const void *context, uint32_t begin, uint32_t end) {
    const proof job = *(const proof *)context;
    perron_totals totals = {0};
    for (uint32_t i = begin, count = 0; i < end; i += count) {
        double rows[PERRON_ROW_BATCH];
        double additions[PERRON_ROW_BATCH];
        count = perron_google_rows(job.equation, job.mass, i, end, rows);
        const uint64_t *start = job.equation->links->start + i;
        for (size_t r = 0; r < count; r++) {
            int32_t length = (int32_t)(start[r + 1] - start[r]);
            additions[r] = length < PERRON_ROW_ROUNDINGS ? length : PERRON_ROW_ROUNDINGS;
        }
        totals.sum[0] += perron_distance_range(rows, job.x + i, count);
        totals.sum[1] += perron_dot_range(rows, additions, count);
        for (size_t r = 0; job.residuals && r < count; r++) {
            job.residuals[i + r] = rows[r] - job.x[i + r];
        }
    }
    return totals;
}

perron_totals perron_residual_totals(const perron_equation *equation, const double *x,
                                     perron_mass mass, double *residuals) {
    const proof job = {equation, x, residuals, {.total = 1, .dangling = mass.dangling}};
    return perron_over_rows(equation, residual_range, &job);
}

perron_bound perron_bound_from(const perron_evidence *found) {
    double alpha = found->alpha;
    perron_mass mass = found->mass;
    double by_links = alpha * (mass.total - mass.dangling);
    double by_jumps = alpha * mass.dangling + (1 - alpha);
    double roundings = found->totals.sum[1] + JUMP_ROUNDINGS * by_jumps + SPARE_ROUNDINGS +
                       (LINK_ROUNDINGS + (found->weighted ? WEIGHT_ROUNDINGS : 0)) * by_links +
                       (found->in_parts ? PART_ROUNDINGS : 0);
    perron_bound bound = {.residual = found->totals.sum[0]};
    /* The norm's own relative error is below n·ε. */
    bound.allowance = DBL_EPSILON * (roundings / 2 + (found->nodes + 4.0) * bound.residual);
    bound.error = alpha < 1 ? (bound.residual + bound.allowance) / (1 - alpha) : INFINITY;
    return bound;
}

perron_bound perron_prove(const perron_equation *equation, const double *x, double *residuals) {
    perron_mass mass = perron_spread(equation, x);
    return perron_bound_from(&(perron_evidence){
        .alpha = equation->alpha,
        .nodes = equation->links->nodes,
        .weighted = equation->links->weight != NULL,
        .mass = mass,
        .totals = perron_residual_totals(equation, x, mass, residuals),
    });
}

const char *perron_why_stalled(perron_bound bound, double wanted) {
    return bound.residual <= 64 * bound.allowance && wanted <= 4 * bound.allowance
               ? "the tolerance is finer than double precision can prove"
               : "the error stopped falling";
}
