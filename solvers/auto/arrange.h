/* Decides the order of a block's rows, and the form of each slice. */
#ifndef PERRON_AUTO_ARRANGE_H
#define PERRON_AUTO_ARRANGE_H

#include "solvers/auto/common.h"
#include "solvers/auto/slices.h"

static inline uint32_t auto_groups_in(uint32_t length) {
    return (length + AUTO_LANES - 1) / AUTO_LANES;
}

/* For each family in a window, in order: how many sources it has in common, and then those. */
typedef struct auto_commons {
    uint32_t *list;
    size_t length, room;
} auto_commons;

/* A place in that list. */
typedef struct auto_family {
    auto_sources common;
    const uint32_t *next;
} auto_family;

static inline auto_sources auto_next_family(auto_family *family) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a founder has a list */
    family->common = (auto_sources){family->next + 1, *family->next};
    family->next += 1 + *family->next;
    return family->common;
}

/* Fills in the window's nodes, flags and widths, and each node's `slot`, and leaves the number of
 * its entries in end_entry. With `commons`, whose list the caller frees, it looks for families.
 * False if memory runs out. */
bool auto_arrange_window(const auto_plan *plan, auto_window *window, const auto_slices *slices,
                         uint32_t *slot, auto_commons *commons);

#endif
