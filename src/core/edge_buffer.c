#include "core/edge_buffer.h"

#include <stdlib.h>

#include "core/memory.h"

static void *grown(perron_edge_buffer *list, void *array, size_t *room, size_t size) {
    void *larger = perron_grow(array, room, list->count + 1, size);
    list->failed |= !larger;
    return larger ? larger : array;
}

void perron_edge_buffer_add(perron_edge_buffer *list, uint32_t source, uint32_t target,
                            double weight) {
    if (weight == 0 || list->failed) {
        return;
    }
    list->source = grown(list, list->source, &list->room[0], sizeof source);
    list->target = grown(list, list->target, &list->room[1], sizeof target);
    list->weight = grown(list, list->weight, &list->room[2], sizeof weight);
    if (!list->failed) {
        list->source[list->count] = source;
        list->target[list->count] = target;
        list->weight[list->count++] = weight;
    }
}

perron_status perron_edge_buffer_build(const perron_edge_buffer *list, uint32_t nodes,
                                       perron_graph **graph, perron_error *error) {
    const perron_edges edges = {nodes, list->count, list->source, list->target, list->weight};
    *graph = NULL;
    return list->failed ? PERRON_OUT_OF_MEMORY(error)
                        : perron_graph_new(&edges, NULL, &(perron_graph_options){.threads = 1},
                                           graph, error);
}

void perron_edge_buffer_clear(perron_edge_buffer *list) {
    free(list->source);
    free(list->target);
    free(list->weight);
    *list = (perron_edge_buffer){0};
}
