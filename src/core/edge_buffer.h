/* A growing list of weighted edges, for the graphs that the core derives from another. */
#ifndef PERRON_CORE_EDGE_BUFFER_H
#define PERRON_CORE_EDGE_BUFFER_H

#include "perron/graph.h"

/* It starts zeroed. */
typedef struct perron_edge_buffer {
    uint64_t count;
    uint32_t *source, *target;
    double *weight;
    size_t room[3];
    bool failed; /* memory ran out, which perron_edge_buffer_build will report */
} perron_edge_buffer;

/* An edge of weight 0 is left out. */
void perron_edge_buffer_add(perron_edge_buffer *list, uint32_t source, uint32_t target,
                            double weight);

perron_status perron_edge_buffer_build(const perron_edge_buffer *list, uint32_t nodes,
                                       perron_graph **graph, perron_error *error);
void perron_edge_buffer_clear(perron_edge_buffer *list);

#endif
