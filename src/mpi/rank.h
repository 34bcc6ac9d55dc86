/* perron-mpi rank. */
#ifndef PERRON_MPI_RANK_H
#define PERRON_MPI_RANK_H

#include "cli/command.h"

extern const cli_command rank_command;

#endif
