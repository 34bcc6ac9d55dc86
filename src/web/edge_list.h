/* Collects the links of pages for a graph. */
#ifndef PERRON_WEB_EDGE_LIST_H
#define PERRON_WEB_EDGE_LIST_H

#include "perron/graph.h"
#include "web/buffer.h"

typedef struct perron_edge_list {
    const perron_graph_options *options; /* may be NULL */
    perron_buffer sources, targets;      /* arrays of uint32_t */
} perron_edge_list;

/* `count` says how often the page has this link, which matters only if repeats add. */
void perron_edge_list_add(perron_edge_list *edges, uint32_t source, uint32_t target,
                          uint32_t count);

/* Takes over `labels`, as perron_graph_new does. */
perron_status perron_edge_list_graph(const perron_edge_list *edges, uint32_t nodes,
                                     perron_labels *labels, perron_graph **graph,
                                     perron_error *error);
void perron_edge_list_clear(perron_edge_list *edges);

#endif
