/* Operations on whole vectors, shared out among the team. */
#include "core/vector.h"

#include <math.h>

#include "core/machine.h"

typedef struct operands {
    const double *x, *y;
    double a, b;
    double *out;
} operands;

static double over_nodes(const perron_equation *equation, perron_loop *loop, operands with) {
    uint32_t nodes = equation->links->nodes;
    return perron_team_loop(equation->team, nodes, nodes, loop, &with).sum[0];
}

typedef enum term_kind {
    PRODUCT,
    VALUE,
    MAGNITUDE,
    POSITIVE_PART,
    DISTANCE,
    UNSHARED, /* x where y is 0 */
} term_kind;

enum {
    LANES = 8,
    BLOCK = 4 * LANES
};

PERRON_KERNEL double term(const operands *with, term_kind kind, size_t i) {
    double x = with->x[i];
    switch (kind) {
    case PRODUCT:
        return x * with->y[i];
    case MAGNITUDE:
        return fabs(x);
    case POSITIVE_PART:
        return x <= 0 ? 0 : x; /* a NaN stays, and spoils the total */
    case DISTANCE:
        return fabs(x - with->y[i]);
    case UNSHARED:
        return with->y[i] == 0 ? x : 0;
    default:
        return x;
    }
}

/* Compensated, in lanes that the compiler can turn into vectors. A term meets 3 roundings. */
PERRON_KERNEL perron_totals sum_terms(const operands *with, term_kind kind, size_t i, size_t end) {
    double high[LANES] = {0};
    double low[LANES] = {0};
    for (; i + BLOCK <= end; i += BLOCK) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t k = i + lane;
            perron_sum sum = {high[lane], low[lane]};
            perron_sum_add(&sum, (term(with, kind, k) + term(with, kind, k + LANES)) +
                                     (term(with, kind, k + BLOCK / 2) +
                                      term(with, kind, k + BLOCK / 2 + LANES)));
            high[lane] = sum.high;
            low[lane] = sum.low;
        }
    }
    perron_sum total = {0};
    for (; i < end; i++) {
        perron_sum_add(&total, term(with, kind, i));
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        perron_sum_add(&total, high[lane]);
        total.low += low[lane];
    }
    return (perron_totals){{perron_sum_value(total)}};
}

PERRON_WIDE static perron_totals dot_range(const void *context, uint32_t begin, uint32_t end) {
    return sum_terms(context, PRODUCT, begin, end);
}

PERRON_WIDE static perron_totals total_range(const void *context, uint32_t begin, uint32_t end) {
    return sum_terms(context, VALUE, begin, end);
}

PERRON_WIDE static perron_totals norm1_range(const void *context, uint32_t begin, uint32_t end) {
    return sum_terms(context, MAGNITUDE, begin, end);
}

PERRON_WIDE static double distance_wide(const operands with, size_t count) {
    return sum_terms(&with, DISTANCE, 0, count).sum[0];
}

double perron_distance_range(const double *x, const double *y, size_t count) {
    return distance_wide((operands){.x = x, .y = y}, count);
}

PERRON_WIDE static perron_totals spread_wide(const operands with, size_t count) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        with.out[i] = with.x[i] * with.y[i];
    }
    return (perron_totals){
        {sum_terms(&with, VALUE, 0, count).sum[0], sum_terms(&with, UNSHARED, 0, count).sum[0]}};
}

perron_totals perron_spread_range(const double *x, const double *share, double *z, size_t count) {
    return spread_wide((operands){.x = x, .y = share, .out = z}, count);
}

PERRON_WIDE static perron_totals combine_range(const void *context, uint32_t begin, uint32_t end) {
    const operands with = *(const operands *)context;
    for (size_t i = begin; i < end; i++) {
        with.out[i] = (with.x ? with.a * with.x[i] : with.a) + (with.y ? with.b * with.y[i] : 0);
    }
    return (perron_totals){0};
}

PERRON_WIDE static perron_totals positive_total_range(const void *context, uint32_t begin,
                                                      uint32_t end) {
    return sum_terms(context, POSITIVE_PART, begin, end);
}

PERRON_WIDE static perron_totals positive_part_range(const void *context, uint32_t begin,
                                                     uint32_t end) {
    const operands with = *(const operands *)context;
    for (size_t i = begin; i < end; i++) {
        with.out[i] = with.a * term(&with, POSITIVE_PART, i);
    }
    return (perron_totals){0};
}

bool perron_normalise(const perron_equation *equation, const double *iterate, double *x) {
    double total = over_nodes(equation, positive_total_range, (operands){.x = iterate});
    if (isnormal(total)) {
        over_nodes(equation, positive_part_range,
                   (operands){.x = iterate, .a = 1 / total, .out = x});
    } else {
        perron_copy_teleport(equation, x);
    }
    return isnormal(total);
}

double perron_total_range(const double *x, size_t count) {
    return total_range(&(operands){.x = x}, 0, (uint32_t)count).sum[0];
}

double perron_norm1_range(const double *x, size_t count) {
    return norm1_range(&(operands){.x = x}, 0, (uint32_t)count).sum[0];
}

double perron_dot_range(const double *x, const double *y, size_t count) {
    return dot_range(&(operands){.x = x, .y = y}, 0, (uint32_t)count).sum[0];
}

double perron_dot(const perron_equation *equation, const double *x, const double *y) {
    return over_nodes(equation, dot_range, (operands){.x = x, .y = y});
}

double perron_total(const perron_equation *equation, const double *x) {
    return over_nodes(equation, total_range, (operands){.x = x});
}

double perron_norm1(const perron_equation *equation, const double *x) {
    return over_nodes(equation, norm1_range, (operands){.x = x});
}

void perron_combine(const perron_equation *equation, double a, const double *x, double b,
                    const double *y, double *out) {
    over_nodes(equation, combine_range, (operands){x, y, a, b, out});
}

void perron_multiply(const perron_equation *equation, double a, const double *x, double *out) {
    perron_combine(equation, a, x, 0, NULL, out);
}

void perron_copy_teleport(const perron_equation *equation, double *out) {
    perron_distribution v = equation->teleport;
    perron_multiply(equation, v.values ? 1 : v.uniform, v.values, out);
}
