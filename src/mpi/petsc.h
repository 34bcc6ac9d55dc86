/* Starting and stopping PETSc, its part of the command line, and its errors. */
#ifndef PERRON_MPI_PETSC_H
#define PERRON_MPI_PETSC_H

#include <petscsys.h>

#include "perron/status.h"

/* Starts MPI and PETSc, and takes PETSc's options out of the line. A failure is a usage error.
 * From here on an error in PETSc ends the job, so its calls need no checks. */
perron_status petsc_start(int *argc, char **argv, perron_error *error);
void petsc_stop(void);

/* Says which of its options PETSc has not read, after a solve. They may be misspelt. */
void petsc_name_unused_options(void);

/* An error handler that returns instead. Its context is a perron_error. */
PetscErrorCode petsc_note_error(MPI_Comm comm, int line, const char *function, const char *file,
                                PetscErrorCode code, PetscErrorType type, const char *message,
                                void *context);

#endif
