/* perron rank: read a graph, solve, and list the best nodes. */
#include <stdlib.h>

#include "cli/console.h"
#include "cli/outcome.h"
#include "cli/rank_options.h"
#include "cli/ranks.h"
#include "core/machine.h"
#include "perron/method.h"

enum {
    BATCH_VECTORS = 64,    /* --from-each solves this many at once, */
    BATCH_BYTES = 1 << 29, /* or as many as have scores that fit in this */
};

typedef struct job {
    const cli_rank_arguments *given;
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
    const cli_rank_arguments *given = work->given;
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

static perron_status list_ranks(job *work, const perron_problem *problem, const double *scores,
                                const perron_report *report, perron_error *error) {
    const perron_graph *graph = work->read.graph;
    uint32_t top = (uint32_t)work->given->top;
    double factor = 1;
    perron_ranking ranking = {0};
    perron_status status =
        perron_scale_factor(graph, problem, scores, work->given->scale, &factor, error);
    if (!status) {
        status = perron_rank(graph, scores, report->error_bound, top, &ranking, error);
    }
    if (!status && !work->table.begun) {
        cli_write_graph(work->table.writer, perron_graph_describe(graph), &work->read.summary);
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
    const cli_rank_arguments *given = work->given;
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
    const cli_rank_arguments *given = work->given;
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
    const cli_rank_arguments *given = fields;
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
    .parts = cli_rank_parts,
    .size = sizeof(cli_rank_arguments),
    .check = cli_rank_check,
    .run = run,
};
