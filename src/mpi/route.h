/* The counts and offsets of an MPI_Alltoallv, for arrays that are in order of destination. */
#ifndef PERRON_MPI_ROUTE_H
#define PERRON_MPI_ROUTE_H

#include "mpi/world.h"

typedef struct route_end {
    int *counts, *starts; /* for each rank */
    size_t total;
} route_end;

typedef struct route {
    route_end out, in;
} route;

/* counts[r] items go to rank r. Fails if some rank would have more than MPI can count. Clear the
 * route in any case. */
perron_status route_plan(const uint64_t *counts, route *plan, perron_error *error);
void route_clear(route *plan);

/* Returns the items that arrive, in order of origin. The caller frees them. */
void *route_send(const route *plan, const void *items, MPI_Datatype type);

/* The way back: an answer for each item that arrived. */
static inline route route_reversed(const route *plan) {
    return (route){plan->in, plan->out};
}

#endif
