/* perron explain: the calculation as one would do it on paper. */
#include "experiments/explain/explain.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/output.h"
#include "cli/problem.h"

enum {
    DEFAULT_STEPS = 5,
    LATEX = 4, /* its place among the formats, from 1 */
};

#define NOT_GIVEN UINT64_MAX

typedef struct arguments {
    cli_input input;
    cli_problem problem;
    perron_explain_options options;
    const char *node;
    const char *start;
    cli_output output;
} arguments;

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    perron_explain_options options = given->options;
    perron_writer *writer = NULL;
    cli_graph read = {0};
    perron_problem problem = {0};
    uint32_t node = 0;
    perron_status status = cli_output_open(&given->output, &writer, error);
    if (!status) {
        status = cli_read_graph(call->operands.items[0], &given->input, 0, &read, error);
    }
    if (!status) {
        status = cli_pose_problem(&given->problem, &given->input, read.graph, &problem, error);
    }
    if (!status) {
        status = cli_read_weights(given->start, &given->input, read.graph, &options.start, error);
    }
    if (!status && given->node) {
        options.node = &node;
        status =
            perron_label_find_typed(perron_graph_labels(read.graph), given->node, &node, error);
    }
    if (!status) {
        status = perron_explain(read.graph, &problem, &options, writer, error);
    }
    free((void *)options.start);
    cli_problem_clear(&problem);
    perron_graph_free(read.graph);
    return perron_writer_close(writer, status, error);
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    (void)call, (void)error;
    arguments *given = fields;
    perron_explain_options *options = &given->options;
    options->calculation = !given->node || options->steps != NOT_GIVEN || given->start ||
                           options->method != PERRON_EXPLAIN_POWER;
    options->steps = options->steps == NOT_GIVEN ? DEFAULT_STEPS : options->steps;
    const char *dot = given->output.path ? strrchr(given->output.path, '.') : NULL;
    options->latex =
        given->output.chosen ? given->output.chosen == LATEX : dot && strcasecmp(dot, ".tex") == 0;
    if (options->latex) {
        given->output.format = PERRON_WRITE_TABLE;
    }
    return PERRON_OK;
}

#define AT(field) offsetof(arguments, field)

static const cli_option explanation_options[] = {
    {"steps", "K", cli_count, AT(options.steps), "iterates to show (5)",
     .most = PERRON_EXPLAIN_MAX_STEPS},
    {"solver", "power|gauss-seidel|jacobi", cli_choice, AT(options.method),
     "whose iterates they are (power)"},
    {"start", "FILE", cli_input_file, AT(start),
     "the first iterate, as lines 'node weight' (the teleport vector)"},
    {"exact", NULL, cli_flag, AT(options.exact), "show fractions in place of decimals"},
    {"node", "NODE", cli_text, AT(node),
     "show this node's equation, and the rest of the calculation only with --steps"},
    {"top", "N", cli_count, AT(options.top),
     "rows in a list of ranks, links or closed classes (20)", .least = 1},
    {0},
};

static const cli_option output_options[] = {
    {"format", "table|csv|json|latex", cli_choice, AT(output.chosen),
     "text by default, unless FILE ends in .csv, .json or .tex", .least = 1},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Explanation", explanation_options}},
    {&cli_problem_options, AT(problem)},
    {&(const cli_group){"Output", output_options}},
    {&cli_output_options, AT(output), "format"},
    {&cli_input_options, AT(input)},
    {0},
};

const cli_command cli_explain_command = {
    .name = "explain",
    .operands = "GRAPH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "show the calculation step by step, as on paper",
    .description =
        "Show a graph's structure and, for up to 20 nodes, its matrices, iterates and "
        "linear system. One node's equation can be shown on a graph of any size. " CLI_GRAPH_HELP
        " Defaults are in parentheses.",
    .example = "perron explain example:three-node --steps 2 --exact\n"
               "perron explain example:six-node --node C -o six-node.tex",
    .parts = parts,
    .size = sizeof(arguments),
    .defaults =
        &(const arguments){.options = {.steps = NOT_GIVEN, .top = PERRON_EXPLAIN_MAX_NODES}},
    .check = check,
    .run = run,
};
