/* perron view: the playground, as one file. */
#include "perron/view.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/problem.h"
#include "experiments/examples/name.h"
#include "io/write/output.h"

typedef struct arguments {
    cli_input input;
    cli_problem problem;
    int top;
    cli_output output;
} arguments;

/* The page is handed out, so it does not say where its graph was kept. May change `name`. */
static const char *title_of(char *name) {
    const char *example = perron_example_name(name);
    return example ? example : strcmp(name, "-") == 0 ? NULL : basename(name);
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    char *name =
        strdup(call->operands.count ? call->operands.items[0] : PERRON_EXAMPLE_PREFIX "six-node");
    perron_output output = {0};
    cli_graph read = {0};
    perron_problem problem = {0};
    uint32_t shown = 0;
    perron_status status = name ? perron_view_available(error) : PERRON_OUT_OF_MEMORY(error);
    if (!status) {
        status = perron_output_open(given->output.path, &output, error);
    }
    if (!status) {
        status = cli_read_graph(name, &given->input, 0, &read, error);
    }
    if (!status) {
        status = cli_pose_problem(&given->problem, &given->input, read.graph, &problem, error);
    }
    if (!status) {
        const perron_view_options options = {title_of(name), read.summary.text,
                                             (uint32_t)given->top};
        status = perron_view(read.graph, &problem, &options, output.stream, &shown, error);
    }
    if (!status && shown < perron_graph_nodes(read.graph)) {
        cli_say("the page shows the top %" PRIu32 ", with scores from the whole graph", shown);
    }
    cli_problem_clear(&problem);
    perron_graph_free(read.graph);
    free(name);
    return perron_output_close(&output, status, error);
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    const arguments *given = fields;
    return !given->output.path && isatty(STDOUT_FILENO)
               ? PERRON_FAIL(error, PERRON_BAD_INPUT, "name the page, as in -o page.html")
               : PERRON_OK;
}

#define AT(field) offsetof(arguments, field)

static const cli_option page_options[] = {
    {"top", "N", cli_int, AT(top), "show only the N best nodes (all, or 150 of a big graph)",
     .least = 1, .most = PERRON_VIEW_MAX_NODES},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Page", page_options}},
    {&cli_output_options, AT(output), "format"},
    {&cli_problem_options, AT(problem)},
    {&cli_input_options, AT(input)},
    {0},
};

const cli_command cli_view_command = {
    .name = "view",
    .operands = "[GRAPH]",
    .most_operands = 1,
    .summary = "write the playground, a page on which to see rank flow",
    .description = "Write one HTML file that works offline: the graph, its iterates, a random "
                   "surfer and a race of solvers. It opens on GRAPH, or on six-node, and has the "
                   "examples in a menu. " CLI_GRAPH_HELP " Defaults are in parentheses.",
    .example = "perron view -o playground.html\n"
               "perron view example:campus --top 50 -o campus.html",
    .parts = parts,
    .size = sizeof(arguments),
    .check = check,
    .run = run,
};
