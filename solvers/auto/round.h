/* One round: a visit to every component in turn, which solves (I − αP)y = v to a tolerance. */
#ifndef PERRON_AUTO_ROUND_H
#define PERRON_AUTO_ROUND_H

#include "core/reach.h"
#include "solvers/auto/slices.h"

/* From here on, errors die so slowly that balancing and a longer history always pay. */
#define AUTO_HIGH_ALPHA 0.95

typedef struct auto_round {
    const auto_plan *plan;
    const auto_slices *slices;
    const perron_equation *equation;
    perron_monitor *monitor;
    double *y; /* the start, and then the answer */
    double *z; /* y · share where y is solved, and 0 elsewhere */

    bool balanced;         /* whether blocks keep their mass in balance; see block.c */
    const double *leaving; /* then, each node's out-weight that leaves its component, or NULL */

    double tolerance;  /* on the residual, relative to Σy */
    double max_sweeps; /* for any block */
    double mass; /* no more than Σy will be, which is 1 + α·Σy over nodes that do not dangle */
} auto_round;

/* What a piece of the round adds up to. */
typedef struct auto_tally {
    double mass;  /* Σy */
    double links; /* touched in sweeps after the first */
} auto_tally;

typedef struct auto_room {
    int threads;
    char *workspace; /* for each helper, and then for the caller, who takes the large blocks */
    size_t helper_bytes;
    auto_tally *tallies; /* for each task */
} auto_room;

/* Clear the room, after a failure too. */
perron_status auto_room_new(const auto_plan *plan, int threads, auto_room *room,
                            perron_error *error);
void auto_room_clear(auto_room *room);

/* Returns the passes that it took. */
double auto_run_round(auto_round round, const auto_room *room);

/* v(i) + α(Py)(i), from the components that are solved. */
static inline double auto_inflow(const auto_round *round, uint32_t i) {
    const perron_equation *equation = round->equation;
    double sum =
        perron_reaches(equation->reach, i) ? perron_row_sum(equation->links, i, round->z) : 0;
    return perron_at(equation->teleport, i) + equation->alpha * sum;
}

/* Mass below this is dropped, before it can turn into slow subnormal numbers. */
#define AUTO_NEGLIGIBLE 1e-280

static inline double auto_settle(const auto_round *round, uint32_t i, double y) {
    perron_reach *reach = round->equation->reach;
    if (reach && y > 0) {
        perron_add_region(reach, &reach->live, i);
    }
    round->y[i] = y;
    round->z[i] = y > AUTO_NEGLIGIBLE ? y * round->equation->links->share[i] : 0;
    return y;
}

#endif
