/* PageRank on a distributed graph, to perron's error bound. */
#ifndef PERRON_MPI_SOLVE_H
#define PERRON_MPI_SOLVE_H

#include "mpi/krylov.h"

typedef struct mpi_solution {
    double *scores;  /* of own nodes; the caller frees them in any case */
    double dangling; /* dᵀx */
    perron_report report;
} mpi_solution;

/* The problem and the control's start are as problem_pose gives them, and α is below 1. */
perron_status solve(mpi_krylov *krylov, const mpi_graph *graph, const perron_problem *problem,
                    const perron_control *control, mpi_solution *solution, perron_error *error);

#endif
