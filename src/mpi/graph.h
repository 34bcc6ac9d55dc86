/* A rank's part of the graph: a run of nodes, and the links into them. It numbers those nodes from
 * 0, and after them its ghosts, which are the other ranks' nodes that link here. */
#ifndef PERRON_MPI_GRAPH_H
#define PERRON_MPI_GRAPH_H

#include <petscsf.h>

#include "mpi/edges.h"
#include "perron/links.h"

typedef struct mpi_graph {
    perron_graph_info whole;
    uint32_t first, own, ghosts;
    PetscInt *ghost; /* each one's number in the whole graph, in order */
    PetscSF halo;    /* from nodes to their ghosts */

    perron_graph *part;    /* of own nodes and ghosts; it knows only the links that end here */
    perron_links links;    /* the rows of own nodes */
    double *share;         /* for own nodes and ghosts, by all their links */
    uint32_t *out_degree;  /* likewise, for own nodes */
    perron_labels *labels; /* of own nodes */
} mpi_graph;

/* Uses up the edges. Clear them, and the graph, in any case. */
perron_status graph_build(mpi_edges *edges, mpi_graph *graph, perron_error *error);
void graph_clear(mpi_graph *graph);

/* Copies each node's value to its ghosts. `values` has room for own nodes and ghosts. */
void graph_update_ghosts(const mpi_graph *graph, double *values);

#endif
