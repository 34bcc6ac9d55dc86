/* perron compare: the accuracy and speed of each solver, as a table and perhaps a report. */
#include <signal.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/problem.h"
#include "cli/solving.h"
#include "core/machine.h"
#include "experiments/compare/table.h"
#include "perron/lab_report.h"
#include "perron/method.h"

enum {
    MOST_ALPHAS = 100,
    MOST_ENTRANTS = 100,
};

typedef struct arguments {
    cli_input input;
    cli_problem problem;
    cli_list alpha_words, solver_words;
    const char *start, *trace, *report;
    perron_plan plan;
    cli_output output;

    /* From the words. */
    double alphas[MOST_ALPHAS];
    perron_entrant entrants[MOST_ENTRANTS];
} arguments;

typedef struct job {
    perron_plan plan;
    perron_subject *subjects;
    perron_comparison *comparison;
    perron_writer *table, *trace;
    double began;
    char doing[256];
} job;

static volatile sig_atomic_t stop_signal;

static void note_signal(int number) {
    stop_signal = number;
}

/* Solvers poll this, which keeps the clock on the progress line running. */
static bool should_stop(void *context) {
    const job *work = context;
    cli_progress("%.0f s  %s", perron_seconds() - work->began, work->doing);
    return stop_signal != 0;
}

static void show_progress(void *context, const char *doing) {
    job *work = context;
    snprintf(work->doing, sizeof work->doing, "%s", doing);
    (void)should_stop(work);
}

static perron_status read_subject(const arguments *given, const char *name, perron_subject *subject,
                                  perron_error *error) {
    cli_graph read;
    perron_status status =
        cli_read_graph(name, &given->input, given->plan.settings.threads, &read, error);
    *subject = (perron_subject){name, read.graph};
    if (!status) {
        status =
            cli_pose_problem(&given->problem, &given->input, read.graph, &subject->problem, error);
    }
    return status
               ? status
               : cli_read_weights(given->start, &given->input, read.graph, &subject->start, error);
}

static perron_status read_subjects(job *work, const arguments *given, cli_list names,
                                   perron_error *error) {
    static const char *usual[] = {"example:three-node", "example:six-node", "example:campus"};
    names = names.count ? names : (cli_list){usual, sizeof usual / sizeof *usual};
    work->plan.subjects = work->subjects = perron_allocate(names.count, sizeof *work->subjects);
    perron_status status = work->subjects ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t k = 0; k < names.count && !status; k++) {
        status = read_subject(given, names.items[k], &work->subjects[k], error);
        work->plan.subject_count++;
    }
    return status;
}

static perron_status compare(job *work, const arguments *given, const cli_call *call,
                             perron_error *error) {
    perron_status status = cli_output_open(&given->output, &work->table, error);
    if (!status && given->trace) {
        status = perron_writer_open(given->trace, cli_format_for(given->trace, PERRON_WRITE_CSV),
                                    &work->trace, error);
    }
    if (!status) {
        status = read_subjects(work, given, call->operands, error);
    }
    if (!status && given->report) {
        status = perron_lab_report_check(&work->plan, given->report, error);
    }
    if (!status) {
        status = perron_compare(&work->plan, &work->comparison, error);
    }
    if (!status && given->trace) {
        status = perron_write_trace(work->trace, work->comparison, error);
    }
    cli_progress_end();
    status = perron_writer_close(work->trace, status, error);
    if (!status) {
        perron_write_comparison(work->table, work->comparison);
    }
    return perron_writer_close(work->table, status, error);
}

/* A first Ctrl-C lets the report remove its draft; a second ends the program at once. */
static void catch_once(int number) {
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        const struct sigaction noting = {.sa_handler = note_signal,
                                         .sa_flags = SA_RESETHAND | SA_RESTART};
        sigaction(number, &noting, NULL);
    }
}

static perron_status write_report(const job *work, const char *folder, const cli_call *call,
                                  perron_error *error) {
    catch_once(SIGINT);
    catch_once(SIGTERM);
    perron_status status = perron_lab_report_write(work->comparison, folder, call->argv, error);
    cli_progress_end();
    if (stop_signal) {
        (void)raise(stop_signal);
    }
    if (!status) {
        cli_say("the report is %s/index.html", folder);
    }
    return status;
}

static perron_status verdict(const job *work, perron_error *error) {
    size_t count = 0;
    const perron_run *runs = perron_comparison_runs(work->comparison, &count);
    size_t ran = 0;
    size_t missed = 0;
    for (const perron_run *run = runs; run < runs + count; run++) {
        ran += run->status == PERRON_OK;
        missed += run->status == PERRON_OK && run->report.outcome != PERRON_CONVERGED;
    }
    if (ran == 0) {
        return PERRON_FAIL(error, runs->status, "no solver ran: %s", runs->note);
    }
    return missed && !work->plan.control.fixed_steps
               ? PERRON_FAIL(error, PERRON_NOT_CONVERGED, "%zu of %zu runs did not converge",
                             missed, ran)
               : PERRON_OK;
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    job work = {.plan = given->plan, .began = perron_seconds()};
    work.plan.progress = show_progress;
    work.plan.control.cancelled = should_stop;
    work.plan.control.context = &work;
    perron_status status = compare(&work, given, call, error);
    if (!status && given->report) {
        status = write_report(&work, given->report, call, error);
    }
    if (!status) {
        status = verdict(&work, error);
    }
    perron_comparison_free(work.comparison);
    for (size_t k = 0; k < work.plan.subject_count; k++) {
        free((void *)work.subjects[k].start);
        cli_problem_clear(&work.subjects[k].problem);
        perron_graph_free((perron_graph *)work.subjects[k].graph);
    }
    free(work.subjects);
    return status;
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    arguments *given = fields;
    perron_plan *plan = &given->plan;
    plan->alphas = given->alphas;
    plan->alpha_count = given->alpha_words.count;
    plan->entrants = given->entrants;
    plan->entrant_count = given->solver_words.count;
    if (plan->alpha_count > MOST_ALPHAS || plan->entrant_count > MOST_ENTRANTS) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "give at most %d alphas and %d solvers",
                           MOST_ALPHAS, MOST_ENTRANTS);
    }
    perron_error why;
    for (size_t k = 0; k < plan->alpha_count; k++) {
        if (cli_number(&(cli_option){.most = 1}, given->alpha_words.items[k], &given->alphas[k],
                       &why)) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "--alpha %s", why.message);
        }
    }
    for (size_t k = 0; k < plan->entrant_count; k++) {
        if (perron_entrant_parse(given->solver_words.items[k], &plan->settings, &given->entrants[k],
                                 &why)) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "--solvers is wrong: %s", why.message);
        }
    }
    return PERRON_OK;
}

#define AT(field) offsetof(arguments, field)

static const cli_option problem_options[] = {
    {"alpha", "A,B", cli_comma_list, AT(alpha_words), "damping factors, from 0 to 1 (0.85)"},
    {0},
};

static const cli_option solver_options[] = {
    {"solvers", "A,B", cli_comma_list, AT(solver_words),
     "each may have its own settings, as in arnoldi:4, gauss-seidel:1.1 or "
     "gmres:subspace=20:precondition (all but surfer)"},
    {"start", "FILE", cli_input_file, AT(start),
     "the first iterate, as lines 'node weight' (the teleport vector)"},
    {"repeats", "N", cli_int, AT(plan.repeats),
     "take the median time of N runs (up to 101; fewer of slow ones)", .least = 1, .most = 1e6},
    {0},
};

static const cli_option output_options[] = {
    {"report", "DIR", cli_text, AT(report),
     "also write index.html, figures, their numbers and LaTeX tables in DIR"},
    {"trace", "FILE", cli_output_file, AT(trace),
     "write each iteration's true error, bound, residual and step, as CSV or to a .json file"},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Problem", problem_options}},
    {&cli_problem_options, AT(problem), "alpha"},
    {&(const cli_group){"Solver", solver_options}},
    {&cli_settings_options, AT(plan.settings)},
    {&cli_stopping_options, AT(plan.control)},
    {&(const cli_group){"Output", output_options}},
    {&cli_output_options, AT(output)},
    {&cli_input_options, AT(input)},
    {0},
};

const cli_command cli_compare_command = {
    .name = "compare",
    .operands = "[GRAPH...]",
    .most_operands = CLI_ANY,
    .summary = "compare the solvers' true error and speed",
    .description =
        "Run solvers side by side, and measure each against a reference refined in extended "
        "precision. With no GRAPH, use the examples three-node, six-node and campus (a synthetic "
        "site). A run gets 10 seconds unless --max-seconds says otherwise. " CLI_GRAPH_HELP
        " Defaults are in parentheses.",
    .example =
        "perron compare --report report\n"
        "perron compare example:campus --alpha 0.85,0.99 --solvers power,arnoldi:4,arnoldi:8",
    .parts = parts,
    .size = sizeof(arguments),
    .check = check,
    .run = run,
};
