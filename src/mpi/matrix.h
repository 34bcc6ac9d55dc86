/* I − αP as PETSc's distributed sparse matrix, which PETSc's own preconditioners need. */
#ifndef PERRON_MPI_MATRIX_H
#define PERRON_MPI_MATRIX_H

#include <petscmat.h>

#include "mpi/graph.h"

/* Compressed rows, which PETSc uses in place. */
typedef struct matrix_block {
    PetscInt *start, *column;
    PetscScalar *value;
} matrix_block;

typedef struct mpi_matrix {
    Mat mat;
    matrix_block own, ghost; /* the columns of own nodes, and the rest */
    double entries;          /* on all ranks */
} mpi_matrix;

/* Clear the matrix in any case. */
perron_status matrix_build(const mpi_graph *graph, double alpha, mpi_matrix *matrix,
                           perron_error *error);
void matrix_clear(mpi_matrix *matrix);

#endif
