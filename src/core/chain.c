#include "core/chain.h"

#include <stdlib.h>

#include "core/edge_list.h"

static perron_status add_the_extra_state(const perron_links *links, perron_distribution dangling,
                                         perron_graph **graph, perron_error *error) {
    uint32_t extra = links->nodes;
    perron_edge_list list = {&(const perron_graph_options){.threads = 1}};
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            perron_edge_list_weigh(&list, links->source[k], i, perron_link_weight(links, k));
        }
        perron_edge_list_weigh(&list, extra, i, perron_at(dangling, i));
        perron_edge_list_weigh(&list, i, extra, links->share[i] == 0);
    }
    perron_status status = perron_edge_list_graph(&list, extra + 1, NULL, graph, error);
    perron_edge_list_clear(&list);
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
