/* Builds the graph: checks the edges, sorts them into rows, merges repeats, and finds each node's
 * share. The error bound counts on every sum of weights here being rounded only once. */
#include "perron/graph.h"

#include <stdlib.h>

#include "core/edge_check.h"
#include "core/repeats.h"
#include "core/weights.h"

struct perron_graph {
    perron_graph_info info;
    perron_labels *labels;
    perron_rows rows;
    uint32_t *out_degree;
    double *share;
    perron_links links; /* a read-only view of the above */
};

static void count_links(perron_graph *graph) {
    perron_graph_info *info = &graph->info;
    const uint32_t *source = graph->rows.source;
    uint64_t entries = graph->rows.start[info->nodes];
    for (uint64_t k = 0; k < entries; k++) {
        graph->out_degree[source[k]]++;
    }
    uint64_t loops = info->options.drop_self_loops ? 0 : info->self_loops;
    info->links = info->options.undirected ? (entries + loops) / 2 : entries;
}

static bool find_shares(perron_graph *graph) {
    const perron_rows *rows = &graph->rows;
    uint32_t nodes = graph->info.nodes;
    perron_sum *out_weight = NULL;
    if (rows->weight) {
        out_weight = perron_allocate_zeroed(nodes, sizeof *out_weight);
        if (!out_weight) {
            return false;
        }
        for (uint64_t k = 0; k < rows->start[nodes]; k++) {
            perron_sum_add(&out_weight[rows->source[k]], rows->weight[k]);
        }
    }
    for (uint32_t j = 0; j < nodes; j++) {
        double total = out_weight ? perron_sum_value(out_weight[j]) : graph->out_degree[j];
        graph->share[j] = total > 0 ? 1 / total : 0;
        graph->info.dangling += total == 0;
    }
    free(out_weight);
    return true;
}

static bool simplify(perron_graph *graph, uint64_t loops, perron_team *team) {
    perron_graph_info *info = &graph->info;
    perron_rows *rows = &graph->rows;
    if (rows->weight) {
        perron_tame_weights(rows, info, graph->share);
    }
    if ((info->options.drop_self_loops && loops > 0) ||
        perron_has_repeats(rows, info->nodes, team)) {
        if (info->options.count_duplicates && !rows->weight &&
            !perron_weigh_equally(rows, info->nodes)) {
            return false;
        }
        perron_merge_repeats(rows, info);
    } else {
        info->self_loops = (uint32_t)loops;
    }
    perron_drop_unit_weights(rows, info->nodes);
    return true;
}

static perron_status build(perron_graph *graph, perron_edges edges, perron_team *team,
                           perron_error *error) {
    const perron_graph_options *options = &graph->info.options;
    edges.weight = options->ignore_weights ? NULL : edges.weight;
    uint64_t loops = 0;
    perron_status status = perron_check_edges(&edges, graph->labels, team, &loops, error);
    if (status) {
        return status;
    }
    if (options->transpose) {
        edges = (perron_edges){edges.nodes, edges.count, edges.target, edges.source, edges.weight};
    }
    graph->info.nodes = edges.nodes;
    graph->info.weighted = edges.weight != NULL;
    perron_rows *rows = &graph->rows;
    if (!perron_rows_sort(&edges, options->undirected, team, rows)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    graph->out_degree = perron_allocate_zeroed(edges.nodes, sizeof(uint32_t));
    graph->share = perron_allocate_zeroed(edges.nodes, sizeof(double));
    if (!graph->out_degree || !graph->share || !simplify(graph, loops, team)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    count_links(graph);
    graph->links = (perron_links){edges.nodes,  rows->start[edges.nodes],
                                  rows->start,  rows->source,
                                  rows->weight, graph->share};
    return find_shares(graph) ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

perron_status perron_graph_new(const perron_edges *edges, perron_labels *labels,
                               const perron_graph_options *options, perron_graph **graph,
                               perron_error *error) {
    *graph = NULL;
    perron_graph *made = calloc(1, sizeof *made);
    if (!made) {
        perron_labels_free(labels);
        return PERRON_OUT_OF_MEMORY(error);
    }
    made->labels = labels;
    made->info.options = options ? *options : (perron_graph_options){0};
    perron_status status =
        labels ? PERRON_OK : perron_labels_range(0, edges->nodes, &made->labels, error);
    perron_team *team = NULL;
    status = status ? status : perron_team_new(made->info.options.threads, &team, error);
    status = status ? status : build(made, *edges, team, error);
    perron_team_free(team);
    if (status) {
        perron_graph_free(made);
        return status;
    }
    *graph = made;
    return PERRON_OK;
}

void perron_graph_free(perron_graph *graph) {
    if (graph) {
        perron_labels_free(graph->labels);
        free(graph->rows.start);
        free(graph->rows.source);
        free(graph->rows.weight);
        free(graph->out_degree);
        free(graph->share);
        free(graph);
    }
}

const perron_graph_info *perron_graph_describe(const perron_graph *graph) {
    return &graph->info;
}

const perron_labels *perron_graph_labels(const perron_graph *graph) {
    return graph->labels;
}

const perron_links *perron_graph_links(const perron_graph *graph) {
    return &graph->links;
}

uint32_t perron_graph_nodes(const perron_graph *graph) {
    return graph->info.nodes;
}

uint32_t perron_graph_in_degree(const perron_graph *graph, uint32_t node) {
    return (uint32_t)(graph->rows.start[node + 1] - graph->rows.start[node]);
}

uint32_t perron_graph_out_degree(const perron_graph *graph, uint32_t node) {
    return graph->out_degree[node];
}

const char *perron_graph_label(const perron_graph *graph, uint32_t node,
                               perron_label_buffer *buffer) {
    return perron_labels_get(graph->labels, node, buffer);
}
