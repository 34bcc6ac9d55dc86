/* A sample sort of each rank's distinct ids. It gives every id one keeper, which numbers the ids
 * that it keeps after those of the lower ranks, and answers each rank that asked. */
#include "mpi/numbering.h"

#include <inttypes.h>
#include <petscsys.h>
#include <stdlib.h>

#include "core/labels.h"
#include "mpi/route.h"

enum {
    SAMPLES = 256, /* for each rank, on average */
};

perron_status numbering_check_width(uint64_t nodes, perron_error *error) {
    if (nodes >= UINT32_MAX) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "%" PRIu64 " nodes are more than the limit of %u",
                           nodes, UINT32_MAX - 1);
    }
    if (nodes > PETSC_MAX_INT) {
        return PERRON_FAIL(error, PERRON_TOO_BIG,
                           "%" PRIu64 " nodes are too many for this PETSc's 32-bit indices; build "
                           "perron-mpi on a PETSc configured --with-64-bit-indices (on Debian, "
                           "install libpetsc64-real-dev and give CMake -DPERRON_PETSC=PETSc64)",
                           nodes);
    }
    return PERRON_OK;
}

/* Numbers the builder's nodes in order of id, and returns the ids, each plus `offset`. */
static uint64_t *settle(perron_builder *builder, uint64_t offset) {
    if (perron_builder_links(builder) && !perron_builder_settle(builder)) {
        world_abort(builder->text->error->message);
    }
    uint64_t *ids = world_allocate(builder->nodes, sizeof *ids);
    for (uint32_t node = 0; node < builder->nodes; node++) {
        ids[node] = offset + perron_labels_number(builder->labels, node);
    }
    return ids;
}

/* The builder does this for the ends of links, so the two halves of the values pose as those. It
 * is quickest on small numbers. */
uint64_t *numbering_distinct(uint64_t *values, size_t count, uint32_t *distinct) {
    uint64_t least = UINT64_MAX;
    for (size_t k = 0; k < count; k++) {
        least = values[k] < least ? values[k] : least;
    }
    for (size_t k = 0; k < count; k++) {
        values[k] -= least;
    }
    perron_error error;
    perron_builder builder = {&(perron_text_window){"numbering the nodes", .error = &error}};
    size_t half = (count + 1) / 2;
    uint64_t *second = values + (count - half);
    if (count &&
        !perron_builder_add_batch(&builder, &(perron_link_batch){half, {values, second}})) {
        world_abort(error.message);
    }
    uint64_t *sorted = settle(&builder, least);
    for (size_t k = 0; k < half; k++) {
        values[k] = builder.arrays[PERRON_FROM].node[k];
        second[k] = builder.arrays[PERRON_TO].node[k];
    }
    *distinct = builder.nodes;
    perron_builder_free(&builder);
    return sorted;
}

/* Ids that have an equal number of any rank's ids between them, in order. */
static uint64_t *sample(const uint64_t *ids, uint32_t count, uint32_t *taken) {
    uint64_t stride = world_count(count, MPI_SUM) / world_size() / SAMPLES + 1;
    size_t offered = count / stride;
    uint64_t *own = world_allocate(offered, sizeof *own);
    for (size_t k = 0; k < offered; k++) {
        own[k] = ids[(k + 1) * stride - 1];
    }
    size_t total = 0;
    uint64_t *all = world_gather(own, offered, sizeof *own, true, &total);
    uint64_t *samples = numbering_distinct(all, total, taken);
    free(own);
    free(all);
    return samples;
}

static perron_status route_to_keepers(const uint64_t *ids, uint32_t count, route *plan,
                                      perron_error *error) {
    uint32_t taken = 0;
    uint64_t *samples = sample(ids, count, &taken);
    uint64_t ranks = world_size();
    uint64_t *counts = world_allocate(ranks, sizeof *counts);
    for (uint64_t k = 0, keeper = 0; k < count; k++) {
        while (keeper + 1 < ranks && ids[k] >= samples[(keeper + 1) * taken / ranks]) {
            keeper++;
        }
        counts[keeper]++;
    }
    perron_status status = route_plan(counts, plan, error);
    free(samples);
    free(counts);
    return status;
}

static perron_status ask_keepers(const route *plan, const uint64_t *ids, perron_builder *builder,
                                 mpi_edges *edges, perron_error *error) {
    uint64_t *asked = route_send(plan, ids, MPI_UINT64_T);
    edges->ids = numbering_distinct(asked, plan->in.total, &edges->id_count);
    uint64_t first = world_before(edges->id_count, MPI_SUM);
    uint64_t nodes = world_count(edges->id_count, MPI_SUM);
    edges->nodes = (uint32_t)nodes;
    uint32_t *answers = world_allocate(plan->in.total, sizeof *answers);
    for (size_t k = 0; k < plan->in.total; k++) {
        answers[k] = (uint32_t)(first + asked[k]);
    }
    free(asked);
    route back = route_reversed(plan);
    uint32_t *map = route_send(&back, answers, MPI_UINT32_T);
    perron_builder_renumber(builder, map);
    free(answers);
    free(map);
    return numbering_check_width(nodes, error);
}

perron_status numbering_by_id(perron_builder *builder, mpi_edges *edges, perron_error *error) {
    uint64_t *ids = settle(builder, 0);
    route plan;
    perron_status status = route_to_keepers(ids, builder->nodes, &plan, error);
    if (!status) {
        status = ask_keepers(&plan, ids, builder, edges, error);
    }
    route_clear(&plan);
    free(ids);
    return status;
}
