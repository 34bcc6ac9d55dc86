/* perron rank: read a graph, solve, and list the best nodes. */
#include <stdlib.h>

#include "cli/console.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "cli/problem.h"
#include "cli/ranks.h"
#include "cli/solving.h"
#include "core/machine.h"
#include "perron/method.h"
#include "perron/solvers.h"

enum {
    DEFAULT_TOP = 10,
    BATCH_VECTORS = 64,    /* --from-each solves this many at once, */
    BATCH_BYTES = 1 << 29, /* or as many as have scores that fit in this */
};

typedef struct arguments {
    cli_input input;
    cli_problem problem;
    const char *from_each;
    const perron_method *method;
    const char *start;
    perron_settings settings;
    perron_control control;
    uint64_t top;
    bool all;
    perron_scale scale;
    const char *trace;
    cli_output output;
} arguments;

typedef struct job {
    const arguments *given;
    cli_graph read;
    perron_problem problem;
    perron_control control;
    uint32_t *origins; /* the nodes of --from-each, or NULL */
    size_t vectors;    /* to solve for */
    perron_solver *solver;
    double began;
    perron_writer *trace;
    cli_ranks table;
    cli_outcome outcome;
} job;

static const perron_column trace_columns[] = {
    {"iteration"}, {"passes"}, {"seconds"}, {"error_bound"}, {"residual"}, {"step"}, {0},
};

static void trace_iterate(void *context, const perron_iterate *iterate) {
    const job *work = context;
    perron_write_row(work->trace,
                     (perron_cell[]){perron_count(iterate->iteration), perron_real(iterate->passes),
                                     perron_real(iterate->seconds),
                                     perron_real(iterate->error_bound),
                                     perron_real(iterate->residual), perron_real(iterate->step)});
}

static perron_status open_trace(job *work, const char *path, perron_error *error) {
    perron_status status =
        perron_writer_open(path, cli_format_for(path, PERRON_WRITE_CSV), &work->trace, error);
    if (!status) {
        perron_write_table(work->trace, "trace", trace_columns);
        work->control.trace = trace_iterate;
    }
    return status;
}

/* The solver polls this to ask whether it should stop, which costs less than a trace. */
static bool show_progress(void *context) {
    const job *work = context;
    double seconds = perron_seconds() - work->began;
    if (work->origins) {
        cli_progress("solving: %zu of %zu vectors, %.1f s", work->outcome.runs, work->vectors,
                     seconds);
    } else {
        cli_progress("solving with %s: %.1f s", work->given->method->name, seconds);
    }
    return false;
}

static perron_status read_inputs(job *work, const char *name, perron_error *error) {
    const arguments *given = work->given;
    const cli_input *input = &given->input;
    perron_status status = cli_read_graph(name, input, given->settings.threads, &work->read, error);
    const perron_graph *graph = work->table.graph = work->read.graph;
    work->outcome.read_seconds = work->read.seconds;
    if (!status) {
        status = cli_pose_problem(&given->problem, input, graph, &work->problem, error);
    }
    if (!status) {
        status = cli_read_weights(given->start, input, graph, &work->control.start, error);
    }
    if (!status && given->from_each) {
        status = perron_read_node_list(given->from_each, input->read.encoding, graph,
                                       &work->origins, &work->vectors, error);
    }
    return status;
}

static perron_problem nth_problem(const job *work, size_t k) {
    perron_problem problem = work->problem;
    if (work->origins) {
        problem.from = &work->origins[k];
        problem.from_count = 1;
    }
    return problem;
}

static void describe_graph(perron_writer *writer, const cli_graph *read) {
    const perron_graph_info *info = perron_graph_describe(read->graph);
    perron_write_object(writer, "graph");
    perron_write_field(writer, "nodes", perron_count(info->nodes));
    perron_write_field(writer, "links", perron_count(info->links));
    perron_write_field(writer, "dangling", perron_count(info->dangling));
    perron_write_field(writer, "summary", perron_text(read->summary.text));
    perron_write_end(writer);
}

static perron_status list_ranks(job *work, const perron_problem *problem, const double *scores,
                                const perron_report *report, perron_error *error) {
    const perron_graph *graph = work->read.graph;
    uint32_t top = work->given->top < UINT32_MAX ? (uint32_t)work->given->top : UINT32_MAX;
    double factor = 1;
    perron_ranking ranking = {0};
    perron_status status =
        perron_scale_factor(graph, problem, scores, work->given->scale, &factor, error);
    if (!status) {
        status = perron_rank(graph, scores, report->error_bound, top, &ranking, error);
    }
    if (!status && !work->table.begun) {
        describe_graph(work->table.writer, &work->read);
    }
    if (!status) {
        perron_label_buffer label;
        const char *from = work->origins ? perron_graph_label(graph, *problem->from, &label) : NULL;
        cli_write_ranks(&work->table, from, &ranking, factor);
        cli_outcome_add(&work->outcome, report, &ranking);
    }
    perron_ranking_clear(&ranking);
    return status;
}

/* Solves and lists `count` vectors, from the `first`. */
static perron_status run_batch(job *work, size_t first, size_t count, double *scores,
                               perron_error *error) {
    perron_problem problems[BATCH_VECTORS];
    perron_report reports[BATCH_VECTORS];
    for (size_t k = 0; k < count; k++) {
        problems[k] = nth_problem(work, first + k);
    }
    double began = perron_seconds();
    perron_status status =
        perron_solve_many(work->solver, problems, count, &work->control, scores, reports, error);
    work->outcome.solve_seconds += perron_seconds() - began;
    cli_progress_end();
    if (first + count == work->vectors) { /* its memory is free for the ranking */
        perron_solver_free(work->solver);
        work->solver = NULL;
    }
    status = perron_writer_close(work->trace, status, error);
    work->trace = NULL;
    size_t nodes = perron_graph_nodes(work->read.graph);
    for (size_t k = 0; !status && k < count; k++) {
        status = list_ranks(work, &problems[k], scores + k * nodes, &reports[k], error);
    }
    return status;
}

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static perron_status solve_and_list(job *work, perron_error *error) {
    const arguments *given = work->given;
    const perron_graph *graph = work->read.graph;
    perron_problem sample = nth_problem(work, 0);
    double factor = 1;
    perron_status status = perron_scale_factor(graph, &sample, NULL, given->scale, &factor, error);
    if (status) {
        return status;
    }
    size_t bytes = perron_graph_nodes(graph) * sizeof(double);
    size_t batch = lesser(lesser(work->vectors, BATCH_VECTORS), 1 + BATCH_BYTES / bytes);
    double *scores = perron_allocate(batch, bytes);
    if (!scores) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    cli_stage("solving with %s", given->method->name);
    work->began = perron_seconds();
    status = perron_solver_new(graph, given->method, &given->settings, &work->solver, error);
    work->outcome.solve_seconds = perron_seconds() - work->began;
    for (size_t first = 0; !status && first < work->vectors; first += batch) {
        status = run_batch(work, first, lesser(batch, work->vectors - first), scores, error);
    }
    free(scores);
    return status;
}

static perron_status rank_graph(job *work, const char *name, perron_error *error) {
    const arguments *given = work->given;
    perron_status status = cli_output_open(&given->output, &work->table.writer, error);
    if (!status && given->trace) {
        status = open_trace(work, given->trace, error);
    }
    if (!status) {
        status = read_inputs(work, name, error);
    }
    if (!status) {
        status = solve_and_list(work, error);
    }
    if (!status) {
        perron_write_end(work->table.writer);
        cli_outcome_write(&work->outcome, work->table.writer);
    }
    status = perron_writer_close(work->trace, status, error);
    return perron_writer_close(work->table.writer, status, error);
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    job work = {
        .given = given,
        .control = given->control,
        .vectors = 1,
        .outcome = {&given->control, given->problem.alpha, given->scale},
    };
    work.control.cancelled = show_progress;
    work.control.context = &work;
    perron_status status = rank_graph(&work, call->operands.items[0], error);
    if (!status && given->output.format == PERRON_WRITE_CSV) {
        cli_outcome_say(&work.outcome);
    }
    perron_solver_free(work.solver);
    free(work.origins);
    free((void *)work.control.start);
    cli_problem_clear(&work.problem);
    perron_graph_free(work.read.graph);
    return status ? status : cli_outcome_status(&work.outcome, error);
}

static const char *conflict(const arguments *given) {
    const perron_settings *settings = &given->settings;
    if (given->all && given->top) {
        return "give --top or --all, not both";
    }
    if (given->from_each && (given->problem.teleport || given->problem.from.count)) {
        return "--from-each sets the teleport vectors, so it cannot go with --teleport or --from";
    }
    if (given->from_each && given->trace) {
        return "--trace follows one vector, so use --from in place of --from-each";
    }
    if (!given->method &&
        (settings->relaxation > 0 || settings->subspace || settings->precondition)) {
        return "--relaxation, --subspace and --precondition need a --solver that uses them";
    }
    return NULL;
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    arguments *given = fields;
    if (conflict(given)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%s", conflict(given));
    }
    given->settings.max_seconds = given->control.max_seconds;
    if (!given->top) {
        given->top = given->all ? UINT64_MAX : DEFAULT_TOP;
    }
    if (given->method) {
        return PERRON_OK;
    }
    given->method = perron_methods()[0];
    return given->control.fixed_steps ? perron_method_find("power", &given->method, error)
                                      : PERRON_OK;
}

#define AT(field) offsetof(arguments, field)

static const cli_option problem_options[] = {
    {"from-each", "FILE", cli_input_file, AT(from_each),
     "rank once for each line of FILE, as with --from"},
    {0},
};

static const cli_option solver_options[] = {
    {"solver", "NAME", cli_method, AT(method),
     "one that 'perron solvers' lists (auto; with --steps, power)"},
    {"start", "FILE", cli_input_file, AT(start),
     "the first iterate, as lines 'node weight' (the teleport vector)"},
    {0},
};

static const cli_option output_options[] = {
    {"top", "N", cli_count, AT(top), "list the best N nodes (10)", .least = 1},
    {"all", NULL, cli_flag, AT(all), "list every node"},
    {"scale", "1|n|raw", cli_choice, AT(scale),
     "scores sum to 1, or to the number of nodes, or solve (I - alpha P)y = nv (1)"},
    {"trace", "FILE", cli_output_file, AT(trace),
     "write each iteration's bound, residual and step, as CSV or to a .json file"},
    {0},
};

static const cli_part parts[] = {
    {&cli_problem_options, AT(problem)},
    {&(const cli_group){"Problem", problem_options}},
    {&(const cli_group){"Solver", solver_options}},
    {&cli_settings_options, AT(settings)},
    {&cli_stopping_options, AT(control)},
    {&(const cli_group){"Output", output_options}},
    {&cli_output_options, AT(output)},
    {&cli_input_options, AT(input)},
    {0},
};

const cli_command cli_rank_command = {
    .name = "rank",
    .operands = "GRAPH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "rank a graph's nodes by PageRank, with a proven error bound",
    .description = "Rank a graph's nodes by PageRank, with a proven error bound. " CLI_GRAPH_HELP
                   " Defaults are in parentheses.",
    .example = "perron rank example:six-node\n"
               "perron rank example:campus --alpha 0.99 --solver arnoldi --all --format csv",
    .parts = parts,
    .size = sizeof(arguments),
    .check = check,
    .run = run,
};
