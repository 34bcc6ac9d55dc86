#include "mpi/rank.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/outcome.h"
#include "cli/ranks.h"
#include "core/machine.h"
#include "core/problem.h"
#include "io/share.h"
#include "io/summary.h"
#include "mpi/listing.h"
#include "mpi/petsc.h"
#include "mpi/problem.h"
#include "mpi/solve.h"
#include "mpi/world.h"

typedef struct job {
    const cli_rank_arguments *given;
    perron_writer *writer; /* on the first rank only */
    mpi_krylov krylov;
    mpi_graph graph;
    perron_summary_line summary;
    perron_problem problem;
    perron_control control;
    mpi_solution solution;
    cli_outcome outcome;
} job;

/* The time since `began`, on the slowest rank. */
static double seconds_since(double began) {
    return world_real(perron_seconds() - began, MPI_MAX);
}

static perron_status read_graph(job *work, const cli_list *paths, perron_error *error) {
    cli_stage("reading %s", paths->items[0]);
    double began = perron_seconds();
    mpi_edges edges;
    perron_status status = edges_read(paths, &work->given->input.read, &edges, error);
    perron_summary found = edges.summary;
    if (!status && !(status = graph_build(&edges, &work->graph, error))) {
        work->outcome.read_seconds = seconds_since(began);
        work->summary = perron_summarise_info(&work->graph.whole, &found);
        cli_say("%s", work->summary.text);
    }
    edges_clear(&edges);
    return status;
}

static perron_status find_factor(const job *work, double *factor, perron_error *error) {
    return perron_scale_by_mass(work->graph.whole.nodes, &work->problem, work->solution.dangling,
                                work->given->scale, factor, error);
}

static void list_ranks(job *work, double factor) {
    const perron_report *report = &work->solution.report;
    uint32_t top = (uint32_t)work->given->top;
    mpi_ranking ranking =
        ranking_find(&work->graph, work->solution.scores, report->error_bound, top);
    cli_outcome_add(&work->outcome, report, &ranking.whole);
    cli_progress_end();
    if (work->writer) {
        cli_write_graph(work->writer, &work->graph.whole, &work->summary);
    }
    listing_write(work->writer, &work->graph, &ranking, factor);
    if (work->writer) {
        cli_outcome_write(&work->outcome, work->writer);
    }
    free(ranking.places);
}

static perron_status solve_and_list(job *work, perron_error *error) {
    double factor = 1;
    perron_status status =
        problem_pose(work->given, &work->graph, &work->problem, &work->control.start, error);
    if (status || (status = find_factor(work, &factor, error))) {
        return status;
    }
    cli_stage("solving with %s", work->krylov.name);
    double began = perron_seconds();
    status =
        solve(&work->krylov, &work->graph, &work->problem, &work->control, &work->solution, error);
    work->outcome.solve_seconds = seconds_since(began);
    krylov_clear(&work->krylov); /* its memory is free for the ranking */
    if (!status && !(status = find_factor(work, &factor, error))) {
        petsc_name_unused_options();
        list_ranks(work, factor);
    }
    return status;
}

static perron_status rank_graph(job *work, const cli_list *paths, perron_error *error) {
    perron_status status = krylov_choose(&work->krylov, error);
    if (!status && world_rank() == 0) {
        status = cli_output_open(&work->given->output, &work->writer, error);
    }
    if (!(status = world_agree(status, 0, error)) && !(status = read_graph(work, paths, error))) {
        status = solve_and_list(work, error);
    }
    return world_agree(perron_writer_close(work->writer, status, error), 0, error);
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const cli_rank_arguments *given = fields;
    job work = {
        .given = given,
        .control = given->control,
        .outcome = {&given->control, given->problem.alpha, given->scale},
    };
    perron_status status = rank_graph(&work, &call->operands, error);
    if (!status && given->output.format == PERRON_WRITE_CSV) {
        cli_outcome_say(&work.outcome);
    }
    status = status ? status : cli_outcome_status(&work.outcome, error);
    free(work.solution.scores);
    free((void *)work.control.start);
    cli_problem_clear(&work.problem);
    graph_clear(&work.graph);
    krylov_clear(&work.krylov);
    return status;
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    const cli_rank_arguments *given = fields;
    if (given->problem.alpha == 1) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "--alpha 1 is not supported by perron-mpi, since it has no error bound");
    }
    return cli_rank_check(fields, call, error);
}

const cli_command rank_command = {
    .name = "rank",
    .operands = "GRAPH [SHARD...]",
    .least_operands = 1,
    .most_operands = CLI_ANY,
    .summary = "rank a graph's nodes by PageRank, with a proven error bound",
    .description =
        "Rank a graph's nodes by PageRank, with a proven error bound. GRAPH is an edge list with "
        "numbers as ids, or a Matrix Market file; it may be compressed, or cut into shards. Alpha "
        "must be below 1. PETSc's options, such as -ksp_type and -pc_type, go after it. Defaults "
        "are in parentheses.",
    .example = "mpiexec -n 4 perron-mpi rank links.txt\n"
               "mpiexec -n 64 perron-mpi rank part-*.zst --all -o ranks.csv -ksp_type gmres",
    .parts = cli_rank_parts,
    .size = sizeof(cli_rank_arguments),
    .refused = "solver|threads|relaxation|subspace|precondition|seed|stop|norm|steps|trace|"
               "from-each|nodes|keep-unfetched|merge-duplicates",
    .refusal = PERRON_NOT_IN_SHARES,
    .check = check,
    .run = run,
};
