#include "core/edge_check.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "core/graph.h"
#include "core/machine.h"

/* Building takes this much memory for a node, however few the edges are. */
#define BYTES_FOR_A_NODE 36.0

enum {
    BLOCK = 1 << 12, /* edges, for loops that count in 32 bits */
    LOOPS = 0,
    FAULTS,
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

perron_status perron_check_edges(const perron_edges *edges, const perron_labels *labels,
                                 perron_team *team, uint64_t *loops, perron_error *error) {
    perron_status status = check_size(edges, labels, error);
    if (status) {
        return status;
    }
    perron_totals seen = perron_team_loop(team, (uint32_t)((edges->count + BLOCK - 1) / BLOCK),
                                          edges->count / 4, glance_at_edges, edges);
    *loops = (uint64_t)seen.sum[LOOPS];
    return seen.sum[FAULTS] > 0 ? explain_fault(edges, labels, error) : PERRON_OK;
}
