/* perron examples: the built-in graphs. */
#include "perron/examples.h"

#include "cli/output.h"

static const perron_column columns[] = {{"name"}, {"nodes"}, {"links"}, {"summary", "graph"}, {0}};

static perron_status list_example(perron_writer *writer, const perron_example *example,
                                  perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status = perron_example_graph(example->name, NULL, &graph, NULL, error);
    if (!status) {
        const perron_graph_info *info = perron_graph_describe(graph);
        perron_write_row(writer,
                         (perron_cell[]){perron_text(example->name), perron_count(info->nodes),
                                         perron_count(info->links), perron_text(example->summary)});
    } else if (status == PERRON_UNAVAILABLE) {
        perron_write_row(writer, (perron_cell[]){perron_text(example->name), perron_none(),
                                                 perron_none(), perron_text(error->message)});
        status = PERRON_OK;
    }
    perron_graph_free(graph);
    return status;
}

static perron_status run(void *arguments, const cli_call *call, perron_error *error) {
    (void)call;
    perron_writer *writer = NULL;
    perron_status status = cli_output_open(arguments, &writer, error);
    if (status) {
        return status;
    }
    perron_write_table(writer, "examples", columns);
    for (const perron_example *each = perron_examples(); !status && each->name; each++) {
        status = list_example(writer, each, error);
    }
    perron_write_end(writer);
    perron_write_gap(writer);
    perron_write_note(writer, "Give example:NAME in place of a file: perron rank example:%s",
                      perron_examples()->name);
    return perron_writer_close(writer, status, error);
}

const cli_command cli_examples_command = {
    .name = "examples",
    .summary = "list the built-in graphs",
    .description = "List the built-in graphs, which any command reads as example:NAME.",
    .example = "perron examples",
    .parts = (const cli_part[]){{&cli_output_options}, {0}},
    .size = sizeof(cli_output),
    .run = run,
};
