#include "mpi/route.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

static route_end lay_out(const uint64_t *counts) {
    int ranks = world_size();
    route_end end = {world_allocate(ranks, sizeof(int)), world_allocate(ranks, sizeof(int))};
    for (int rank = 0; rank < ranks; rank++) {
        end.counts[rank] = (int)counts[rank];
        end.starts[rank] = (int)end.total;
        end.total += counts[rank];
    }
    return end;
}

perron_status route_plan(const uint64_t *counts, route *plan, perron_error *error) {
    uint64_t *arriving = world_allocate(world_size(), sizeof *arriving);
    MPI_Alltoall(counts, 1, MPI_UINT64_T, arriving, 1, MPI_UINT64_T, WORLD);
    *plan = (route){lay_out(counts), lay_out(arriving)};
    free(arriving);
    uint64_t most =
        world_count(plan->out.total > plan->in.total ? plan->out.total : plan->in.total, MPI_MAX);
    return most <= INT_MAX ? PERRON_OK
                           : PERRON_FAIL(error, PERRON_TOO_BIG,
                                         "one rank would hold %" PRIu64 " links or ids, and MPI "
                                         "counts only to %d; use more ranks",
                                         most, INT_MAX);
}

void route_clear(route *plan) {
    free(plan->out.counts);
    free(plan->out.starts);
    free(plan->in.counts);
    free(plan->in.starts);
}

void *route_send(const route *plan, const void *items, MPI_Datatype type) {
    int size = 0;
    MPI_Type_size(type, &size);
    void *arrived = world_allocate(plan->in.total, size);
    MPI_Alltoallv(items, plan->out.counts, plan->out.starts, type, arrived, plan->in.counts,
                  plan->in.starts, type, WORLD);
    return arrived;
}
