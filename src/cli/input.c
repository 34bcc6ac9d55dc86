#include "cli/input.h"

#include <string.h>

#include "cli/console.h"
#include "core/machine.h"
#include "perron/open.h"

#define READ(field) offsetof(cli_input, read.field)

/* Each list of choices is in the order of its enum. */
static const cli_option options[] = {
    {"transpose", NULL, cli_flag, READ(graph.transpose), "reverse every link"},
    {"undirected", NULL, cli_flag, READ(graph.undirected), "follow every link both ways"},
    {"weights", "ignore|COLUMN", cli_text, READ(weights),
     "ignore the weights, or take them from this column or attribute"},
    {"duplicates", "merge|count", cli_either, READ(graph.count_duplicates),
     "what to do with repeats of an unweighted link (merge)"},
    {"self-loops", "keep|drop", cli_either, READ(graph.drop_self_loops),
     "what to do with links from a node to itself (keep)"},
    {"input", "auto|edges|adjacency|matrix|mtx|mat|smat|gml|graphml|pajek", cli_choice, READ(input),
     "the format, where neither contents nor name tell it"},
    {"header", "auto|yes|no", cli_choice, READ(header),
     "whether the first line is column names or counts"},
    {"columns", "SOURCE,TARGET[,WEIGHT]", cli_text, READ(columns),
     "the columns to read, by name or by number from 1"},
    {"sources", "auto|rows|columns", cli_choice, READ(sources), "where a matrix's links start"},
    {"nodes", "FILE", cli_input_file, READ(nodes), "a list of the nodes, or of their labels"},
    {"encoding", "NAME", cli_text, READ(encoding), "of text files, such as windows-1252 (UTF-8)"},
    {"keep-unfetched", NULL, cli_flag, offsetof(cli_input, site.keep_unfetched),
     "make nodes of a crawl's failed and unfetched pages"},
    {"merge-duplicates", NULL, cli_flag, offsetof(cli_input, site.merge_duplicates),
     "make one node of each group of duplicate pages"},
    {0},
};

const cli_group cli_input_options = {"Graph", options};

perron_status cli_read_graph(const char *name, const cli_input *input, int threads,
                             cli_graph *result, perron_error *error) {
    *result = (cli_graph){0};
    perron_read_options read = input->read;
    read.graph.threads = threads;
    perron_summary summary = {0};
    if (strcmp(name, "-") != 0) { /* the user may be typing it */
        cli_stage("reading %s", name);
    }
    double began = perron_seconds();
    perron_status status =
        perron_open_graph(name, &read, &input->site, &result->graph, &summary, error);
    result->seconds = perron_seconds() - began;
    if (!status) {
        result->summary = perron_summarise(result->graph, &summary);
        cli_say("%s", result->summary.text);
    }
    return status;
}
