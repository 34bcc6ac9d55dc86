/* Strongly connected components, in an order in which rank only flows forward. */
#ifndef PERRON_CORE_COMPONENTS_H
#define PERRON_CORE_COMPONENTS_H

#include "perron/links.h"

typedef struct perron_components {
    uint32_t count, levels;
    uint32_t *order;  /* the nodes by component; within one, most links point forward too */
    uint32_t *start;  /* component c is order[start[c]] up to order[start[c + 1]] */
    uint32_t *height; /* for each component: its level */
    uint32_t *level;  /* for each node: the longest chain of components that leads to its own */
    uint32_t *inner;  /* for each node: the links into it from its own component */
} perron_components;

/* The level of a node that is in no component. */
#define PERRON_LEFT_OUT 0x80000000U

/* Looks only at where links are, not at their weights. With `skip_dangling`, it leaves out nodes
 * that link nowhere. Clear the result, after a failure too. */
perron_status perron_components_find(const perron_links *links, bool skip_dangling,
                                     perron_components *components, perron_error *error);
void perron_components_clear(perron_components *components);

#endif
