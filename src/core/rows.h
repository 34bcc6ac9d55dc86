/* Sorts a list of edges into the rows of the link matrix. */
#ifndef PERRON_CORE_ROWS_H
#define PERRON_CORE_ROWS_H

#include "core/team.h"
#include "perron/graph.h"

/* Laid out as perron_links describes. The caller frees the arrays, after a failure too. */
typedef struct perron_rows {
    uint64_t *start;
    uint32_t *source;
    double *weight;
} perron_rows;

/* Groups valid edges by target, each row in order of source, with repeats side by side. An
 * undirected edge goes into two rows, and an undirected self-loop into one. False if memory ran
 * out. */
bool perron_rows_sort(const perron_edges *edges, bool undirected, perron_team *team,
                      perron_rows *rows);

#endif
