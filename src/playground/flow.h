/* Where each node's score comes from in one step, x ← Gx. The page's module works this out for the
 * graph on screen, and the library for the top of a graph that is too big to be there. */
#ifndef PERRON_PLAYGROUND_FLOW_H
#define PERRON_PLAYGROUND_FLOW_H

#include "perron/method.h"

/* The page reads these structs as rows of doubles: page/results.ts lists the fields in order. */
typedef struct perron_link_flow {
    double chance; /* P(i, j) */
    double brings; /* α · P(i, j) · x(j) */
} perron_link_flow;

typedef struct perron_node_flow {
    double before;   /* x(i) */
    double stuck;    /* dᵀx */
    double u, v;     /* the node's share of what leaves dangling nodes, and of jumps */
    double links;    /* α · (Px)(i) */
    double dangling; /* α · dᵀx · u(i) */
    double jump;     /* (1 − α) · v(i) */
} perron_node_flow;

/* Along entry k of the link matrix. */
perron_link_flow perron_flow_along(const perron_equation *equation, const double *x, uint64_t k);

/* `stuck` is dᵀx, as perron_spread gives it. */
perron_node_flow perron_flow_into(const perron_equation *equation, const double *x, double stuck,
                                  uint32_t node);

#endif
