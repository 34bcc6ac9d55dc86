#include "web/edge_list.h"

void perron_edge_list_add(perron_edge_list *edges, uint32_t source, uint32_t target,
                          uint32_t count) {
    uint32_t times = edges->options && edges->options->count_duplicates ? count : 1;
    for (uint32_t k = 0; k < times && !edges->sources.failed; k++) {
        perron_buffer_add(&edges->sources, (const char *)&source, sizeof source);
        perron_buffer_add(&edges->targets, (const char *)&target, sizeof target);
    }
}

perron_status perron_edge_list_graph(const perron_edge_list *edges, uint32_t nodes,
                                     perron_labels *labels, perron_graph **graph,
                                     perron_error *error) {
    if (edges->sources.failed || edges->targets.failed) {
        perron_labels_free(labels);
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_edges list = {.nodes = nodes,
                         .count = edges->sources.length / sizeof(uint32_t),
                         .source = (const void *)edges->sources.bytes,
                         .target = (const void *)edges->targets.bytes};
    return perron_graph_new(&list, labels, edges->options, graph, error);
}

void perron_edge_list_clear(perron_edge_list *edges) {
    perron_buffer_clear(&edges->sources);
    perron_buffer_clear(&edges->targets);
}
