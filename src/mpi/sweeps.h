/* The default preconditioner, and I − αP as a PETSc matrix that stores no entries. */
#ifndef PERRON_MPI_SWEEPS_H
#define PERRON_MPI_SWEEPS_H

#include <petscpc.h>

#include "mpi/graph.h"

typedef struct mpi_sweeps {
    Mat mat;
    double passes; /* so far, by both */

    const mpi_graph *graph;
    double alpha;
    double *step; /* 1 ÷ (1 − αP(i, i)) */
    double *z;    /* y · share, for own nodes and ghosts */
} mpi_sweeps;

/* Makes the matrix, and turns a PCSHELL into the preconditioner. Both point to `sweeps`. */
void sweeps_build(const mpi_graph *graph, double alpha, PC shell, mpi_sweeps *sweeps);
void sweeps_clear(mpi_sweeps *sweeps);

#endif
