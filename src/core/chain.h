/* The surfer's Markov chain without damping, and its closed classes.
 *
 * The chain has one state more than the graph has nodes. Every dangling node links to that last
 * state, and it links to each node in proportion to u. So the chain stays sparse, and it has the
 * closed classes of P + u·dᵀ. Links of weight zero are left out. */
#ifndef PERRON_CORE_CHAIN_H
#define PERRON_CORE_CHAIN_H

#include "core/components.h"
#include "perron/method.h"

typedef struct perron_chain {
    perron_graph *graph;
    perron_components components;
    uint32_t closed_count;
    uint32_t *closed; /* the components that no link leaves */
} perron_chain;

/* Clear the result, after a failure too. */
perron_status perron_chain_build(const perron_links *links, perron_distribution dangling,
                                 perron_chain *chain, perron_error *error);
void perron_chain_clear(perron_chain *chain);

typedef struct perron_closed_class {
    uint32_t *members; /* the chain's own list, which a caller may reorder */
    uint32_t size;
} perron_closed_class;

/* `which` is below closed_count. */
static inline perron_closed_class perron_chain_class(const perron_chain *chain, uint32_t which) {
    const uint32_t *start = &chain->components.start[chain->closed[which]];
    return (perron_closed_class){chain->components.order + start[0], start[1] - start[0]};
}

#endif
