/* From ids with gaps to nodes 0, 1, 2 … in the same order, though no rank sees all the ids. */
#ifndef PERRON_MPI_NUMBERING_H
#define PERRON_MPI_NUMBERING_H

#include "io/builder.h"
#include "mpi/edges.h"

/* Renumbers the builder's links, and sets the edges' `nodes`, `ids` and `id_count`. */
perron_status numbering_by_id(perron_builder *builder, mpi_edges *edges, perron_error *error);

/* Returns the *distinct values in order, and replaces each value by its place there. The caller
 * frees the result. Not collective. */
uint64_t *numbering_distinct(uint64_t *values, size_t count, uint32_t *distinct);

/* Refuses more nodes than can be numbered. Not collective. */
perron_status numbering_check_width(uint64_t nodes, perron_error *error);

#endif
