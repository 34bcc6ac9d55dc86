/* Strongly connected components, in an order in which rank only flows forward. */
#ifndef PERRON_CORE_COMPONENTS_H
#define PERRON_CORE_COMPONENTS_H

#include "perron/links.h"

typedef struct perron_components {
    uint32_t count;
    uint32_t *order; /* the nodes by component; within one, most links point forward too */
    uint32_t *start; /* component c is order[start[c]] up to order[start[c + 1]] */
    uint32_t *level; /* for each node: the longest chain of components that leads to its own */
    uint32_t *inner; /* for each node: the links into it from its own component */
} perron_components;

/* Looks only at where links are, not at their weights. Clear the result, after a failure too. */
perron_status perron_components_find(const perron_links *links, perron_components *components,
                                     perron_error *error);
void perron_components_clear(perron_components *components);

#endif
