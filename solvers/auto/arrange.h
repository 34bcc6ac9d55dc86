/* Decides the order of a block's rows, and the form of each slice. */
#ifndef PERRON_AUTO_ARRANGE_H
#define PERRON_AUTO_ARRANGE_H

#include "solvers/auto/slices.h"

static inline uint32_t at_most(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t groups_in(uint32_t length) {
    return (length + AUTO_LANES - 1) / AUTO_LANES;
}

/* Fills in the part's nodes, twins and widths, and each node's `slot`. Returns the number of
 * entries that the part takes. */
uint64_t auto_arrange_part(const auto_plan *plan, const auto_part *part, const auto_slices *slices,
                           uint32_t *slot);

#endif
