/* The table of ranks: rank, score, in, out, in-degree rank, node. */
#ifndef PERRON_CLI_RANKS_H
#define PERRON_CLI_RANKS_H

#include "io/write/writer.h"
#include "perron/ranking.h"
#include "perron/read.h"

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

/* The rest is for a caller that never has the whole ranking, and so gives it a row at a time. */
typedef struct cli_rank_row {
    double score;
    uint32_t rank, in, out, in_degree_rank;
} cli_rank_row;

/* The greatest numbers and the least positive score of the rows to come. The writer fits columns
 * only to the first rows, and a long list has wider numbers further on. It starts zeroed. */
typedef struct cli_extent {
    uint32_t rank, in, out;
    double least_score;
} cli_extent;

void cli_extent_add(cli_extent *extent, const cli_rank_row *row);
void cli_begin_ranks(cli_ranks *table, bool several, const cli_extent *extent);
void cli_write_rank(cli_ranks *table, const char *from, const cli_rank_row *row, const char *node);

/* What JSON says of the graph, ahead of the table. */
void cli_write_graph(perron_writer *writer, const perron_graph_info *info,
                     const perron_summary_line *summary);

#endif
