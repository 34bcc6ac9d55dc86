/* Builds the graph: checks the edges, sorts them into rows, merges repeats, and finds each node's
 * share. The error bound counts on every sum of weights here being rounded only once. */
#include "core/graph.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/machine.h"
#include "core/rows.h"
#include "core/team.h"

/* Weights between 1 ÷ this and this can be added and inverted without overflow. */
#define SAFE_WEIGHT 0x1p400

/* Building takes this much memory for a node, however few the edges are. */
#define BYTES_FOR_A_NODE 36.0

enum {
    BLOCK = 1 << 12, /* edges, for loops that count in 32 bits */
    LOOPS = 0,
    FAULTS,
};

struct perron_graph {
    perron_graph_info info;
    perron_labels *labels;
    perron_rows rows;
    uint32_t *out_degree;
    double *share;
    perron_links links; /* a read-only view of the above */
};

perron_status perron_graph_afford(uint64_t nodes, perron_error *error) {
    if (nodes == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the graph has no nodes");
    }
    if (nodes > PERRON_MAX_NODES) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "%" PRIu64 " nodes are more than the limit of %u",
                           nodes, PERRON_MAX_NODES);
    }
    double bytes = BYTES_FOR_A_NODE * (double)nodes;
    if (bytes > 1e8 && bytes > perron_memory_limit()) {
        return PERRON_FAIL(error, PERRON_TOO_BIG,
                           "%" PRIu64
                           " nodes need at least %.1f GB of memory, and there are %.1f GB",
                           nodes, bytes / 1e9, perron_memory_limit() / 1e9);
    }
    return PERRON_OK;
}

static perron_status check_size(const perron_edges *edges, const perron_labels *labels,
                                perron_error *error) {
    perron_status status = perron_graph_afford(edges->nodes, error);
    if (status) {
        return status;
    }
    if (perron_labels_count(labels) != edges->nodes) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%u labels were given for %u nodes",
                           perron_labels_count(labels), edges->nodes);
    }
    return PERRON_OK;
}

/* Counts the edges that are self-loops, and (as more than 0) whether any is invalid. */
PERRON_WIDE static perron_totals glance_at_edges(const void *context, uint32_t begin,
                                                 uint32_t end) {
    const perron_edges edges = *(const perron_edges *)context;
    perron_totals totals = {0};
    for (uint64_t block = begin; block < end; block++) {
        uint64_t first = block * BLOCK;
        uint64_t last = first + BLOCK < edges.count ? first + BLOCK : edges.count;
        uint32_t loops = 0;
        uint32_t faults = 0;
        for (uint64_t k = first; k < last; k++) {
            loops += edges.source[k] == edges.target[k];
            faults |= (edges.source[k] >= edges.nodes) | (edges.target[k] >= edges.nodes);
        }
        for (uint64_t k = first; edges.weight && k < last; k++) {
            faults |= !((edges.weight[k] >= 0) & (edges.weight[k] <= DBL_MAX));
        }
        totals.sum[LOOPS] += loops;
        totals.sum[FAULTS] += faults;
    }
    return totals;
}

static perron_status explain_fault(const perron_edges *edges, const perron_labels *labels,
                                   perron_error *error) {
    for (uint64_t k = 0; k < edges->count; k++) {
        if (edges->source[k] >= edges->nodes || edges->target[k] >= edges->nodes) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT,
                               "edge %" PRIu64 " joins %u to %u, but nodes run from 0 to %u", k,
                               edges->source[k], edges->target[k], edges->nodes - 1);
        }
        if (edges->weight && !(edges->weight[k] >= 0 && isfinite(edges->weight[k]))) {
            perron_label_buffer from;
            perron_label_buffer to;
            return PERRON_FAIL(
                error, PERRON_BAD_INPUT,
                "the link from '%s' to '%s' has weight %g; weights must be finite and not negative",
                perron_labels_get(labels, edges->source[k], &from),
                perron_labels_get(labels, edges->target[k], &to), edges->weight[k]);
        }
    }
    return PERRON_OK;
}

static bool unsafe(double weight) {
    return weight > SAFE_WEIGHT || (weight > 0 && weight < 1 / SAFE_WEIGHT);
}

/* Scales the weights out of each node by a power of 2, which leaves P as it is. Nodes of like
 * magnitude get the same power, so symmetric weights stay symmetric. Borrows the share array. */
static void tame_weights(perron_graph *graph) {
    const perron_rows *rows = &graph->rows;
    uint32_t nodes = graph->info.nodes;
    bool needed = false;
    for (uint64_t k = 0; k < rows->start[nodes]; k++) {
        needed |= unsafe(rows->weight[k]);
    }
    if (!needed) {
        return;
    }
    double *largest = graph->share;
    double overall = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        for (uint64_t k = rows->start[i]; k < rows->start[i + 1]; k++) {
            if (rows->source[k] == i && graph->info.options.drop_self_loops) {
                rows->weight[k] = 0;
            }
            largest[rows->source[k]] = fmax(largest[rows->source[k]], rows->weight[k]);
            overall = fmax(overall, rows->weight[k]);
        }
    }
    for (uint64_t k = 0; k < rows->start[nodes]; k++) {
        double own = largest[rows->source[k]];
        if (own > 0) {
            int exponent = own / overall > 1 / SAFE_WEIGHT ? ilogb(overall) : ilogb(own);
            rows->weight[k] = ldexp(rows->weight[k], -exponent);
        }
    }
}

/* Closes up each run of repeats to one entry, drops self-loops if asked, and counts it all. */
static void merge_repeats(perron_graph *graph) {
    perron_graph_info *info = &graph->info;
    uint64_t *start = graph->rows.start;
    uint32_t *source = graph->rows.source;
    double *weight = graph->rows.weight;
    uint64_t kept = 0;
    uint64_t k = 0;
    for (uint32_t i = 0; i < info->nodes; i++) {
        for (uint64_t end = start[i + 1]; k < end;) {
            uint64_t first = k++;
            uint32_t j = source[first];
            perron_sum total = {weight ? weight[first] : 1, 0};
            for (; k < end && source[k] == j; k++) {
                perron_sum_add(&total, weight ? weight[k] : 1);
                info->repeats += !info->options.undirected || j <= i;
            }
            if (j == i) {
                info->self_loops++;
                if (info->options.drop_self_loops) {
                    continue;
                }
            }
            if (weight) {
                weight[kept] = perron_sum_value(total);
            }
            source[kept++] = j;
        }
        start[i + 1] = kept;
    }
}

/* Most graphs have no repeats, and this finds that out much faster than merging would: it counts
 * the equal neighbours in all these rows at once, less those where one row meets the next. */
PERRON_WIDE static perron_totals count_repeats(const void *context, uint32_t begin, uint32_t end) {
    const uint64_t *start = ((const perron_rows *)context)->start;
    const uint32_t *source = ((const perron_rows *)context)->source;
    uint64_t equal = 0;
    for (uint64_t k = start[begin] + 1; k < start[end]; k++) {
        equal += source[k] == source[k - 1];
    }
    for (uint32_t i = begin + 1; i < end; i++) {
        if (start[i] > start[begin] && start[i] < start[i + 1]) {
            equal -= source[start[i]] == source[start[i] - 1];
        }
    }
    return (perron_totals){{(double)equal}};
}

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

static bool weigh_equally(perron_rows *rows, uint32_t nodes) {
    rows->weight = perron_allocate(rows->start[nodes], sizeof(double));
    for (uint64_t k = 0; rows->weight && k < rows->start[nodes]; k++) {
        rows->weight[k] = 1;
    }
    return rows->weight != NULL;
}

/* Weights that are all 1 say nothing, and would slow every pass. */
static void drop_unit_weights(perron_rows *rows, uint32_t nodes) {
    for (uint64_t k = 0; rows->weight && k < rows->start[nodes]; k++) {
        if (rows->weight[k] != 1) {
            return;
        }
    }
    free(rows->weight);
    rows->weight = NULL;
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

static perron_status build(perron_graph *graph, perron_edges edges, perron_team *team,
                           perron_error *error) {
    const perron_graph_options *options = &graph->info.options;
    edges.weight = options->ignore_weights ? NULL : edges.weight;
    perron_status status = check_size(&edges, graph->labels, error);
    if (status) {
        return status;
    }
    perron_totals seen = perron_team_loop(team, (uint32_t)((edges.count + BLOCK - 1) / BLOCK),
                                          edges.count / 4, glance_at_edges, &edges);
    if (seen.sum[FAULTS] > 0) {
        return explain_fault(&edges, graph->labels, error);
    }
    if (options->transpose) {
        edges = (perron_edges){edges.nodes, edges.count, edges.target, edges.source, edges.weight};
    }
    graph->info.nodes = edges.nodes;
    graph->info.weighted = edges.weight != NULL;
    perron_rows *rows = &graph->rows;
    status = perron_rows_sort(&edges, options->undirected, options->threads, rows, error);
    if (status) {
        return status;
    }
    graph->out_degree = perron_allocate_zeroed(edges.nodes, sizeof(uint32_t));
    graph->share = perron_allocate_zeroed(edges.nodes, sizeof(double));
    if (!graph->out_degree || !graph->share) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if (edges.weight) {
        tame_weights(graph);
    }
    if ((options->drop_self_loops && seen.sum[LOOPS] > 0) ||
        perron_team_loop(team, edges.nodes, edges.count / 4, count_repeats, rows).sum[0] > 0) {
        if (options->count_duplicates && !rows->weight && !weigh_equally(rows, edges.nodes)) {
            return PERRON_OUT_OF_MEMORY(error);
        }
        merge_repeats(graph);
    } else {
        graph->info.self_loops = (uint32_t)seen.sum[LOOPS];
    }
    count_links(graph);
    drop_unit_weights(rows, edges.nodes);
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
