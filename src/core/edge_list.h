/* A growing list of edges, for graphs that the library makes itself. */
#ifndef PERRON_CORE_EDGE_LIST_H
#define PERRON_CORE_EDGE_LIST_H

#include "perron/graph.h"

/* It starts zeroed, but for `options`. Fill it by one of the two calls below, not both. */
typedef struct perron_edge_list {
    const perron_graph_options *options; /* may be NULL */
    uint64_t count;
    uint32_t *source, *target;
    double *weight;
    size_t room[3];
    bool failed; /* memory ran out, which perron_edge_list_graph will report */
} perron_edge_list;

/* Adds an edge without a weight. How many `times` it occurs matters only if repeats add. */
void perron_edge_list_add(perron_edge_list *list, uint32_t source, uint32_t target, uint32_t times);

/* Adds an edge, unless its weight is 0. */
void perron_edge_list_weigh(perron_edge_list *list, uint32_t source, uint32_t target,
                            double weight);

/* Takes over `labels`, as perron_graph_new does. */
perron_status perron_edge_list_graph(const perron_edge_list *list, uint32_t nodes,
                                     perron_labels *labels, perron_graph **graph,
                                     perron_error *error);
void perron_edge_list_clear(perron_edge_list *list);

#endif
