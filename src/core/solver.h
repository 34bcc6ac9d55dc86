/* A solver's insides, for solver.c and many.c. */
#ifndef PERRON_CORE_SOLVER_H
#define PERRON_CORE_SOLVER_H

#include "core/links.h"
#include "core/problem.h"

struct perron_solver {
    const perron_graph *graph;
    perron_setup setup;
    void *state;
    double factored_alpha; /* NaN if there is no factorisation */
    double setup_seconds;  /* not yet reported */
    perron_jump_vectors jumps;
    double *iterate, *scratch;
    perron_row_order *row_order;   /* for a method that iterates */
    struct perron_reach *reach;    /* for a stand-in */
    double *other_half, *previous; /* see perron_monitor; allocated when first needed */
    perron_solver **stand_ins;     /* likewise; one for each thread */
};

/* A solver that gives the same bits as `original`, but works on the calling thread alone. */
perron_status perron_stand_in_new(const perron_solver *original, perron_solver **stand_in,
                                  perron_error *error);

#endif
