/* The plan: in what order `auto` solves a graph, and which parts of that can run side by side.
 * It holds for every α and teleport vector. */
#ifndef PERRON_AUTO_PLAN_H
#define PERRON_AUTO_PLAN_H

#include "core/components.h"
#include "core/team.h"
#include "solvers/auto/probe.h"

enum {
    AUTO_LANES = 8,        /* rows that a sweep works on at once */
    AUTO_DENSE_LIMIT = 32, /* components up to this size are solved by elimination */
    /* Wider windows pad less, but disturb the order of the sweep more. A power of 2 would deal rows
     * to the lanes at strides that collide in the cache. */
    AUTO_WINDOW = 505 * AUTO_LANES,
};

/* A component of several nodes. A small one has no windows, and is solved by elimination. The
 * others are swept, with their nodes renumbered as slots from 0. */
typedef struct auto_block {
    const uint32_t *members; /* in an order in which most links point forward */
    uint32_t count;
    uint32_t slots;      /* the count, rounded up to whole slices */
    uint64_t links;      /* within it */
    uint64_t first_slot; /* where it begins in the arrays of auto_slices */
    uint32_t first_window, windows;
    uint32_t strips, waves, first_cut; /* see pieces.h */
    bool tangled;                      /* see halo.h */
} auto_block;

/* A run of a block's slots that is laid out, swept and extrapolated as one. */
typedef struct auto_window {
    uint32_t block;
    uint32_t begin, end;
    uint64_t first_entry, end_entry; /* see slices.h */
    uint32_t halo_begin, halo_end;   /* see halo.h */
} auto_window;

/* An item is a node that is a component by itself, or AUTO_BLOCK + a block's number. */
#define AUTO_BLOCK 0x80000000U

typedef struct auto_plan {
    const perron_links *links;
    auto_character character;
    perron_components components; /* without a search, at most an order */

    /* Task t is items[task_start[t]] up to items[task_start[t + 1]], to be done in order. Stage s
     * is the tasks from stage_start[s] up to stage_start[s + 1], which do not depend on each other.
     * Dangling nodes come after the last stage. */
    uint32_t *items, *task_start, *stage_start;
    uint32_t item_count, task_count, stage_count;

    auto_block *blocks;
    auto_window *windows;
    uint32_t block_count, window_count, cut_count;
    uint64_t slot_count, swept_links; /* over the blocks that are swept */
    uint64_t inner_links;             /* over all blocks */
} auto_plan;

/* Without a `search` for components, the nodes that do not dangle form one block, unless the graph
 * is found to have no cycles: then each is a component. Clear the plan, after a failure too. */
perron_status auto_plan_make(const perron_setup *setup, auto_character character, bool search,
                             auto_plan *plan, perron_error *error);
void auto_plan_clear(auto_plan *plan);

static inline uint32_t auto_lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t auto_in_degree(const auto_plan *plan, uint32_t node) {
    return (uint32_t)(plan->links->start[node + 1] - plan->links->start[node]);
}

/* The links into a node that does not dangle, from its own component. */
static inline uint32_t auto_inner_degree(const auto_plan *plan, uint32_t node) {
    return plan->components.inner ? plan->components.inner[node] : auto_in_degree(plan, node);
}

/* For a node that is a component by itself. A graph that had to be sorted has none. */
static inline bool auto_has_self_loop(const auto_plan *plan, uint32_t node) {
    if (plan->components.inner) {
        return plan->components.inner[node];
    }
    const uint64_t *start = plan->links->start + node;
    return start[0] < start[1] &&
           plan->links->source[plan->character.flow == AUTO_UP ? start[1] - 1 : start[0]] == node;
}

/* Whether a link from j to i stays within a component. */
static inline bool auto_is_inner(const auto_plan *plan, uint32_t j, uint32_t i) {
    const uint32_t *level = plan->components.level;
    return level ? level[j] == level[i] : plan->links->share[i] > 0;
}

#endif
