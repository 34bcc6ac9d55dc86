/* Gives each rank a run of nodes, and sends it their names and the edges into them. */
#ifndef PERRON_MPI_PARTITION_H
#define PERRON_MPI_PARTITION_H

#include "mpi/edges.h"

/* Rank r gets nodes firsts[r] up to firsts[r + 1]. The edges come out directed and not to be
 * transposed, whatever their options say. */
perron_status partition_edges(mpi_edges *edges, uint32_t *firsts, perron_error *error);

#endif
