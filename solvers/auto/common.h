/* Rows that are nearly the same.
 *
 * The pages of a site's menu are linked from nearly the same pages. Such rows form a family, whose
 * common links a sweep sums only once. On web crawls that leaves about half of the links. */
#ifndef PERRON_AUTO_COMMON_H
#define PERRON_AUTO_COMMON_H

#include "solvers/auto/plan.h"

#define AUTO_SHORTEST_RELATIVE 32

/* Sources in increasing order. */
typedef struct auto_sources {
    const uint32_t *source;
    uint32_t length;
} auto_sources;

static inline auto_sources auto_row(const auto_plan *plan, uint32_t node) {
    return (auto_sources){plan->links->source + plan->links->start[node],
                          auto_in_degree(plan, node)};
}

/* Returns how many of the `count` nodes, from the first, form a family. If that is more than one,
 * it lists the sources that they have in common within their block, and their number. `common` has
 * room for two copies of the first row. */
uint32_t auto_find_family(const auto_plan *plan, const uint32_t *node, uint32_t count,
                          uint32_t *common, uint32_t *length);

/* The length of the run with which a and b both begin. */
static inline uint32_t auto_same_run(const uint32_t *a, const uint32_t *b, uint32_t most) {
    uint32_t k = 0;
    while (k + AUTO_LANES <= most && __builtin_memcmp(a + k, b + k, AUTO_LANES * sizeof *a) == 0) {
        k += AUTO_LANES;
    }
    while (k < most && a[k] == b[k]) {
        k++;
    }
    return k;
}

#endif
