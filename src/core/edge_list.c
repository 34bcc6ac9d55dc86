#include "core/edge_list.h"

#include <stdlib.h>

#include "core/memory.h"

static void *grown(perron_edge_list *list, void *array, size_t *room, size_t size) {
    return perron_grow_or_fail(array, room, list->count + 1, size, &list->failed);
}

void perron_edge_list_add(perron_edge_list *list, uint32_t source, uint32_t target,
                          uint32_t times) {
    for (times = list->options && list->options->count_duplicates ? times : 1; times > 0; times--) {
        list->source = grown(list, list->source, &list->room[0], sizeof source);
        list->target = grown(list, list->target, &list->room[1], sizeof target);
        if (list->failed) {
            return;
        }
        list->source[list->count] = source;
        list->target[list->count++] = target;
    }
}

void perron_edge_list_weigh(perron_edge_list *list, uint32_t source, uint32_t target,
                            double weight) {
    if (weight == 0) {
        return;
    }
    list->weight = grown(list, list->weight, &list->room[2], sizeof weight);
    if (!list->failed) {
        list->weight[list->count] = weight;
        perron_edge_list_add(list, source, target, 1);
    }
}

perron_status perron_edge_list_graph(const perron_edge_list *list, uint32_t nodes,
                                     perron_labels *labels, perron_graph **graph,
                                     perron_error *error) {
    if (list->failed) {
        *graph = NULL;
        perron_labels_free(labels);
        return PERRON_OUT_OF_MEMORY(error);
    }
    const perron_edges edges = {nodes, list->count, list->source, list->target, list->weight};
    return perron_graph_new(&edges, labels, list->options, graph, error);
}

void perron_edge_list_clear(perron_edge_list *list) {
    free(list->source);
    free(list->target);
    free(list->weight);
    *list = (perron_edge_list){0};
}
