/* Writes the table of ranks from the first rank, which holds only a piece of it at a time. */
#ifndef PERRON_MPI_LISTING_H
#define PERRON_MPI_LISTING_H

#include "io/write/writer.h"
#include "mpi/ranking.h"

/* The writer is NULL on the other ranks. Scores are multiplied by `factor`. */
void listing_write(perron_writer *writer, const mpi_graph *graph, const mpi_ranking *ranking,
                   double factor);

#endif
