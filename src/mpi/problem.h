/* The teleport, dangling and start vectors, of which each rank has its own nodes' entries. */
#ifndef PERRON_MPI_PROBLEM_H
#define PERRON_MPI_PROBLEM_H

#include "cli/rank_options.h"
#include "mpi/graph.h"

/* Each vector has sum 1 over all ranks, and is NULL on all or on none. `from` is not used. Release
 * *problem with cli_problem_clear and *start with free, even after a failure. */
perron_status problem_pose(const cli_rank_arguments *given, const mpi_graph *graph,
                           perron_problem *problem, const double **start, perron_error *error);

#endif
