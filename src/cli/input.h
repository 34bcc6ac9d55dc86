/* GRAPH, and the options that say how to read it. */
#ifndef PERRON_CLI_INPUT_H
#define PERRON_CLI_INPUT_H

#include "cli/command.h"
#include "perron/read.h"
#include "perron/site.h"

#define CLI_GRAPH_HELP                                                                             \
    "GRAPH is a file, - for standard input, a crawl database, a folder of pages, or example:NAME."

typedef struct cli_input {
    perron_read_options read;
    perron_site_options site;
} cli_input;

extern const cli_group cli_input_options;

typedef struct cli_graph {
    perron_graph *graph; /* the caller's to free */
    perron_summary_line summary;
    double seconds; /* that reading took */
} cli_graph;

/* Reads GRAPH, and says on standard error what was read. `threads` may be 0, for all cores. */
perron_status cli_read_graph(const char *name, const cli_input *input, int threads,
                             cli_graph *result, perron_error *error);

#endif
