/* A graph is built once from a list of edges. It never changes, so threads may share it. */
#ifndef PERRON_GRAPH_H
#define PERRON_GRAPH_H

#include <stdbool.h>
#include <stdint.h>

#include "perron/labels.h"

PERRON_BEGIN_DECLS

typedef struct perron_graph perron_graph;

/* Edge k runs from source[k] to target[k]. The arrays stay the caller's. */
typedef struct perron_edges {
    uint32_t nodes;
    uint64_t count;
    const uint32_t *source;
    const uint32_t *target;
    const double *weight; /* finite and not negative; NULL if there are no weights */
} perron_edges;

/* How edges become links. Zero gives the defaults. */
typedef struct perron_graph_options {
    bool transpose;        /* reverse every edge */
    bool undirected;       /* follow every edge both ways */
    bool ignore_weights;   /* otherwise weights are used, and those of repeated edges add */
    bool count_duplicates; /* repeats of an unweighted edge add, where they would merge */
    bool drop_self_loops;
    int threads; /* for building; 0 means one for each core */
} perron_graph_options;

typedef struct perron_graph_info {
    uint32_t nodes;
    uint64_t links;      /* distinct ones; an undirected edge counts once */
    uint32_t dangling;   /* nodes with no way out */
    uint32_t self_loops; /* among the edges, whether kept or dropped */
    uint64_t repeats;    /* edges that repeated an earlier one */
    bool weighted;       /* the edges' own weights are in use */
    perron_graph_options options;
} perron_graph_info;

/* The graph takes over `labels`, even on failure; NULL names the nodes 0, 1, 2 and so on.
 * `options` may be NULL. The caller owns *graph. */
perron_status perron_graph_new(const perron_edges *edges, perron_labels *labels,
                               const perron_graph_options *options, perron_graph **graph,
                               perron_error *error);
void perron_graph_free(perron_graph *graph);

/* These results belong to the graph. */
const perron_graph_info *perron_graph_describe(const perron_graph *graph);
const perron_labels *perron_graph_labels(const perron_graph *graph);

uint32_t perron_graph_nodes(const perron_graph *graph);
uint32_t perron_graph_in_degree(const perron_graph *graph, uint32_t node);
uint32_t perron_graph_out_degree(const perron_graph *graph, uint32_t node);

/* The result lives in `buffer` or in the graph. */
const char *perron_graph_label(const perron_graph *graph, uint32_t node,
                               perron_label_buffer *buffer);

PERRON_END_DECLS
#endif
