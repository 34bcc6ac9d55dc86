#include "mpi/partition.h"

#include <stdlib.h>
#include <string.h>

#include "core/machine.h"
#include "mpi/route.h"

enum {
    NODE_COST = 8,   /* a node's vectors take about the time and memory of this many links */
    FINENESS = 1024, /* buckets for each rank, at most */
};

/* Nodes are dealt in buckets of 2^shift, so that a small table gives each one's owner. */
typedef struct deal {
    int shift;
    int *owner;
    uint64_t *counts; /* of this rank's edges that go to each rank */
} deal;

static void *resized(void *array, uint64_t count, size_t size) {
    array = reallocarray(array, count + 1, size);
    if (!array) {
        world_out_of_memory();
    }
    return array;
}

static void add_reverses(mpi_edges *edges) {
    uint64_t count = edges->count;
    edges->source = resized(edges->source, 2 * count, sizeof *edges->source);
    edges->target = resized(edges->target, 2 * count, sizeof *edges->target);
    edges->weight = edges->weight ? resized(edges->weight, 2 * count, sizeof(double)) : NULL;
    for (uint64_t k = 0; k < count; k++) {
        edges->source[edges->count] = edges->target[k];
        edges->target[edges->count] = edges->source[k];
        if (edges->weight) {
            edges->weight[edges->count] = edges->weight[k];
        }
        edges->count += edges->source[k] != edges->target[k];
    }
}

static deal deal_nodes(const mpi_edges *edges, uint32_t *firsts) {
    int ranks = world_size();
    deal dealt = {0};
    while (edges->nodes >> dealt.shift >= (uint64_t)FINENESS * ranks) {
        dealt.shift++;
    }
    uint32_t buckets = ((edges->nodes - 1) >> dealt.shift) + 1;
    uint64_t *own = world_allocate(buckets, sizeof *own);
    uint64_t *links = world_allocate(buckets, sizeof *links);
    for (uint64_t k = 0; k < edges->count; k++) {
        own[edges->target[k] >> dealt.shift]++;
    }
    MPI_Allreduce(own, links, (int)buckets, MPI_UINT64_T, MPI_SUM, WORLD);
    double node_cost = NODE_COST << dealt.shift;
    double total = (double)world_count(edges->count, MPI_SUM) + node_cost * buckets;
    dealt.owner = world_allocate(buckets, sizeof *dealt.owner);
    dealt.counts = world_allocate(ranks, sizeof *dealt.counts);
    double before = 0;
    int next = 0;
    for (uint32_t b = 0; b < buckets; b++) {
        double cost = (double)links[b] + node_cost;
        dealt.owner[b] = (int)((before + cost / 2) / total * ranks);
        dealt.counts[dealt.owner[b]] += own[b];
        before += cost;
        while (next <= dealt.owner[b]) {
            firsts[next++] = b << dealt.shift;
        }
    }
    while (next <= ranks) {
        firsts[next++] = edges->nodes;
    }
    free(own);
    free(links);
    return dealt;
}

/* Sends one of the edges' arrays, frees it, and returns its successor. Going an array at a time
 * keeps the peak of memory low. */
PERRON_KERNEL void *move(const route *plan, const deal *dealt, const uint32_t *target, void *items,
                         size_t size, MPI_Datatype type) {
    int *next = world_allocate(world_size(), sizeof *next);
    memcpy(next, plan->out.starts, world_size() * sizeof *next);
    char *sorted = world_allocate(plan->out.total, size);
    const deal by = *dealt;
    for (size_t k = 0, count = plan->out.total; k < count; k++) {
        size_t at = next[by.owner[target[k] >> by.shift]]++;
        memcpy(sorted + at * size, (const char *)items + k * size, size);
    }
    free(next);
    free(items);
    void *arrived = route_send(plan, sorted, type);
    free(sorted);
    return arrived;
}

static perron_status move_edges(mpi_edges *edges, const deal *dealt, perron_error *error) {
    route plan;
    perron_status status = route_plan(dealt->counts, &plan, error);
    uint32_t *target = edges->target;
    if (!status && edges->weight) {
        edges->weight = move(&plan, dealt, target, edges->weight, sizeof(double), MPI_DOUBLE);
    }
    if (!status) {
        edges->source = move(&plan, dealt, target, edges->source, sizeof *target, MPI_UINT32_T);
        edges->target = move(&plan, dealt, target, target, sizeof *target, MPI_UINT32_T);
        edges->count = plan.in.total;
    }
    route_clear(&plan);
    return status;
}

static perron_status move_ids(mpi_edges *edges, const deal *dealt, perron_error *error) {
    uint64_t *counts = world_allocate(world_size(), sizeof *counts);
    uint64_t first = world_before(edges->id_count, MPI_SUM);
    for (uint64_t node = first; node < first + edges->id_count; node++) {
        counts[dealt->owner[node >> dealt->shift]]++;
    }
    route plan;
    perron_status status = route_plan(counts, &plan, error);
    if (!status) {
        uint64_t *arrived = route_send(&plan, edges->ids, MPI_UINT64_T);
        free(edges->ids);
        edges->ids = arrived;
        edges->id_count = (uint32_t)plan.in.total;
    }
    route_clear(&plan);
    free(counts);
    return status;
}

perron_status partition_edges(mpi_edges *edges, uint32_t *firsts, perron_error *error) {
    if (edges->options.undirected) {
        add_reverses(edges);
    } else if (edges->options.transpose) {
        uint32_t *source = edges->source;
        edges->source = edges->target;
        edges->target = source;
    }
    deal dealt = deal_nodes(edges, firsts);
    perron_status status = move_edges(edges, &dealt, error);
    if (!status && edges->ids) {
        status = move_ids(edges, &dealt, error);
    }
    free(dealt.owner);
    free(dealt.counts);
    return status;
}
