/* The link matrix as methods read it, and the one loop that sums a row. */
#ifndef PERRON_LINKS_H
#define PERRON_LINKS_H

#include "perron/graph.h"

PERRON_BEGIN_DECLS

/* Row i lists the links into node i: for k from start[i] up to start[i + 1], in order of
 * j = source[k], P(i, j) = weight[k] · share[j]. */
typedef struct perron_links {
    uint32_t nodes;
    uint64_t count; /* entries: an undirected edge has two */
    const uint64_t *start;
    const uint32_t *source;
    const double *weight; /* NULL if all are 1. Huge or tiny ones are scaled by a power of 2. */
    const double *share;  /* 1 ÷ a node's total out-weight, or 0 where it dangles */
} perron_links;

/* The result belongs to the graph. */
const perron_links *perron_graph_links(const perron_graph *graph);

static inline double perron_link_weight(const perron_links *links, uint64_t k) {
    return links->weight ? links->weight[k] : 1.0;
}

/* P(i, i). */
double perron_self_share(const perron_links *links, uint32_t i);

/* A sum that keeps what rounding loses (Knuth's two-sum), however many terms it has. */
typedef struct perron_sum {
    double high, low;
} perron_sum;

static inline void perron_sum_add(perron_sum *sum, double term) {
    double high = sum->high + term;
    double kept = high - sum->high;
    sum->low += (sum->high - (high - kept)) + (term - kept);
    sum->high = high;
}

static inline double perron_sum_value(perron_sum sum) {
    return sum.high + sum.low;
}

/* Rows up to this length are summed plainly, and longer ones by perron_long_row_sum. */
#define PERRON_SHORT_ROW 8

/* No term of a row's sum passes through more roundings than this, its product aside. */
#define PERRON_ROW_ROUNDINGS 7

double perron_long_row_sum(const uint32_t *source, const double *weight, uint64_t length,
                           const double *z);

static inline double perron_short_row_sum(const uint32_t *source, const double *weight,
                                          uint64_t length, const double *z) {
    double sum = 0;
    for (uint64_t k = 0; k < length; k++) {
        sum += weight ? weight[k] * z[source[k]] : z[source[k]];
    }
    return sum;
}

/* Σ weight[k] · z[source[k]] over row i. With z = x · share, that is (Px)(i). */
static inline double perron_row_sum(const perron_links *links, uint32_t i, const double *z) {
    uint64_t length = links->start[i + 1] - links->start[i];
    const uint32_t *source = links->source + links->start[i];
    const double *weight = links->weight ? links->weight + links->start[i] : NULL;
    return length > PERRON_SHORT_ROW ? perron_long_row_sum(source, weight, length, z)
                                     : perron_short_row_sum(source, weight, length, z);
}

PERRON_END_DECLS
#endif
