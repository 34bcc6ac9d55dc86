/* The table of ranks: rank, score, in, out, in-degree rank, node. */
#ifndef PERRON_CLI_RANKS_H
#define PERRON_CLI_RANKS_H

#include "io/write/writer.h"
#include "perron/ranking.h"

typedef struct cli_ranks {
    perron_writer *writer;
    const perron_graph *graph;
    bool begun;
    perron_column columns[8];
} cli_ranks;

/* Adds a ranking's rows, with its scores times `factor`. The caller sets the first two members of
 * `table`, zeroes the rest, and ends it with perron_write_end. To list several rankings, give each
 * a name in `from`, which gets a column; otherwise pass NULL. */
void cli_write_ranks(cli_ranks *table, const char *from, const perron_ranking *ranking,
                     double factor);

#endif
