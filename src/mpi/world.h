/* The processes of perron-mpi, and the few things that they all do together. In this folder a
 * function is collective unless it says otherwise, and returns the same status on every rank.
 *
 * Bad input is agreed on, and unwinds as in perron. A failure of memory, PETSc or MPI may strike
 * one rank while the others wait for it, so it ends the job at once and never returns. */
#ifndef PERRON_MPI_WORLD_H
#define PERRON_MPI_WORLD_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "perron/status.h"

#define WORLD MPI_COMM_WORLD

/* These five are not collective. */
int world_rank(void);
int world_size(void);
_Noreturn void world_abort(const char *message);
_Noreturn void world_out_of_memory(void);
void *world_allocate(size_t count, size_t size); /* zeroed; release it with free */

/* Gives every rank the same failure, if any has one: that of least `order`, then of least rank. */
perron_status world_agree(perron_status status, uint64_t order, perron_error *error);

uint64_t world_count(uint64_t part, MPI_Op operation);
double world_real(double part, MPI_Op operation);
bool world_any(bool part);

/* The operation over the lower ranks, or 0 on the first. */
uint64_t world_before(uint64_t part, MPI_Op operation);

/* A compensated sum in order of rank, so that it is rounded once and is the same everywhere. */
double world_sum(double part);

/* Every rank's items, in order of rank, on every rank or on the first alone. The caller frees them.
 */
void *world_gather(const void *items, size_t count, size_t size, bool everywhere, size_t *total);

#endif
