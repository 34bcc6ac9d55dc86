/* PETSc's solver for (I − αP)e = r, with perron's limits on passes and time. */
#ifndef PERRON_MPI_KRYLOV_H
#define PERRON_MPI_KRYLOV_H

#include <petscksp.h>

#include "mpi/matrix.h"
#include "mpi/sweeps.h"
#include "perron/solve.h"

typedef struct mpi_krylov {
    KSP ksp;
    char name[64];   /* as in "bcgs+sweeps" */
    bool may_change; /* the user has not chosen the method */
    bool changed;    /* to plain sweeps */
    bool stored;     /* -pc_type is given, so `matrix` is used; otherwise `sweeps` is */
    mpi_matrix matrix;
    mpi_sweeps sweeps;

    perron_control control; /* the caller sets it, with its defaults filled in */
    double began;
    uint64_t iterations;
    double passes;
    const char *limit; /* the one that has been reached, or NULL */

    /* Of the solve that is running. */
    double reduction, first_norm, best_norm;
    PetscInt best_iteration, patience;
} mpi_krylov;

/* Reads PETSc's options. It needs no graph, so a mistake shows at once. Clear it in any case,
 * once or more; that keeps its name. */
perron_status krylov_choose(mpi_krylov *krylov, perron_error *error);
void krylov_clear(mpi_krylov *krylov);

/* Sets it up for one graph, which must outlive it. */
perron_status krylov_attach(mpi_krylov *krylov, const mpi_graph *graph, double alpha,
                            perron_error *error);

/* Finds an e whose residual is about `reduction` times r, or gives up and leaves anything in e. */
void krylov_solve(mpi_krylov *krylov, double alpha, const double *r, double reduction, double *e);

/* Changes to plain sweeps, which are slower but always converge. False if it may not. */
bool krylov_fall_back(mpi_krylov *krylov);

#endif
