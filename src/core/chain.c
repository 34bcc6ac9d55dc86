#include "core/chain.h"

#include <stdlib.h>

typedef struct edge_list {
    uint64_t count;
    uint32_t *source, *target;
    double *weight;
} edge_list;

static void add_edge(edge_list *list, uint32_t source, uint32_t target, double weight) {
    if (weight > 0) {
        list->source[list->count] = source;
        list->target[list->count] = target;
        list->weight[list->count++] = weight;
    }
}

static perron_status add_the_extra_state(const perron_links *links, perron_distribution dangling,
                                         perron_graph **graph, perron_error *error) {
    uint32_t extra = links->nodes;
    size_t room = links->count + 2 * (size_t)links->nodes;
    edge_list list = {0, perron_allocate(room, sizeof(uint32_t)),
                      perron_allocate(room, sizeof(uint32_t)),
                      perron_allocate(room, sizeof(double))};
    perron_status status = PERRON_OK;
    if (list.source && list.target && list.weight) {
        for (uint32_t i = 0; i < links->nodes; i++) {
            for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
                add_edge(&list, links->source[k], i, perron_link_weight(links, k));
            }
            add_edge(&list, extra, i, perron_at(dangling, i));
            add_edge(&list, i, extra, links->share[i] == 0);
        }
        const perron_edges edges = {extra + 1, list.count, list.source, list.target, list.weight};
        status =
            perron_graph_new(&edges, NULL, &(perron_graph_options){.threads = 1}, graph, error);
    } else {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    free(list.source);
    free(list.target);
    free(list.weight);
    return status;
}

/* A link between two components always leads to a higher level. */
static void find_closed(perron_chain *chain, bool *leaves) {
    const perron_links *links = perron_graph_links(chain->graph);
    const perron_components *components = &chain->components;
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            leaves[links->source[k]] |= components->level[links->source[k]] != components->level[i];
        }
    }
    for (uint32_t c = 0; c < components->count; c++) {
        bool open = false;
        for (uint32_t k = components->start[c]; k < components->start[c + 1]; k++) {
            open |= leaves[components->order[k]];
        }
        if (!open) {
            chain->closed[chain->closed_count++] = c;
        }
    }
}

perron_status perron_chain_build(const perron_links *links, perron_distribution dangling,
                                 perron_chain *chain, perron_error *error) {
    *chain = (perron_chain){0};
    perron_status status = add_the_extra_state(links, dangling, &chain->graph, error);
    if (status || (status = perron_components_find(perron_graph_links(chain->graph), false,
                                                   &chain->components, error))) {
        return status;
    }
    bool *leaves = perron_allocate_zeroed((size_t)links->nodes + 1, sizeof *leaves);
    chain->closed = perron_allocate(chain->components.count, sizeof *chain->closed);
    if (leaves && chain->closed) {
        find_closed(chain, leaves);
    } else {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    free(leaves);
    return status;
}

void perron_chain_clear(perron_chain *chain) {
    perron_graph_free(chain->graph);
    perron_components_clear(&chain->components);
    free(chain->closed);
    *chain = (perron_chain){0};
}
