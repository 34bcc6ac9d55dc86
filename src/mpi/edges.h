/* The edges that a rank has read, between nodes that are numbered over all ranks. */
#ifndef PERRON_MPI_EDGES_H
#define PERRON_MPI_EDGES_H

#include "cli/command.h"
#include "perron/read.h"

typedef struct mpi_edges {
    /* The same on every rank. */
    uint32_t nodes;
    uint64_t first_id; /* node i is called first_id + i, unless there are `ids` */
    perron_graph_options options;
    perron_summary summary;

    uint64_t count;
    uint32_t *source, *target;
    double *weight; /* NULL on every rank, or on none */
    uint64_t *ids;  /* likewise: the names of a run of nodes, which follows the last rank's run */
    uint32_t id_count;
} mpi_edges;

/* Reads a file, or the shards of one. Clear the edges in any case. */
perron_status edges_read(const cli_list *paths, const perron_read_options *options,
                         mpi_edges *edges, perron_error *error);
void edges_clear(mpi_edges *edges);

#endif
