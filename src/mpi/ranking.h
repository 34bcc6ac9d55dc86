/* perron_rank, for scores that are spread over the ranks. Mind the two senses of the word: an MPI
 * rank is a process, and a node's rank is its position in the list. */
#ifndef PERRON_MPI_RANKING_H
#define PERRON_MPI_RANKING_H

#include "mpi/graph.h"
#include "perron/ranking.h"

typedef struct mpi_ranking {
    perron_ranking whole; /* its counts, with no places */
    perron_place *places; /* those that own nodes take, in order; the caller frees them */
    uint32_t count;
} mpi_ranking;

mpi_ranking ranking_find(const mpi_graph *graph, const double *scores, double error_bound,
                         uint32_t top);

/* The items that a rank offers in one round of a merge, so that all ranks' together stay few. */
uint32_t ranking_piece(void);

#endif
