#include "experiments/compare/table.h"

#include <inttypes.h>
#include <string.h>

#include "io/write/number.h"

const perron_column perron_run_columns[] = {
    {"solver"},
    {"status"},
    {"error", .style = 'e', .digits = 1},
    {"bound", .style = 'b'},
    {"iterations"},
    {"passes", .style = 'f', .digits = 0},
    {"set-up ms", .style = 'f', .digits = 4},
    {"solve ms", .style = 'f', .digits = 4},
    {"top ten"},
    {"note"},
    {0},
};

void perron_run_cells(const perron_run *run, perron_run_row *row) {
    const perron_report *report = &run->report;
    *row = (perron_run_row){{perron_text(run->entrant->name), perron_text(perron_run_status(run))}};
    row->cells[PERRON_RUN_COLUMNS - 1] = perron_text(run->note);
    if (run->status == PERRON_OK) {
        snprintf(row->top, sizeof row->top, "%u/%u", run->agreeing, run->top);
        const perron_cell measured[] = {perron_real(run->error),
                                        perron_real(report->error_bound),
                                        perron_count(report->iterations),
                                        perron_real(report->passes),
                                        perron_real(1e3 * report->setup_seconds),
                                        perron_real(1e3 * report->solve_seconds),
                                        perron_text(row->top)};
        memcpy(row->cells + 2, measured, sizeof measured);
    }
}

static void describe_rule(const perron_control *control, const perron_run *run, char *text,
                          size_t size) {
    static const char *const norms[] = {"1", "2", "max"};
    if (control->fixed_steps) {
        snprintf(text, size, "%" PRIu64 " steps", control->steps);
    } else if (control->rule == PERRON_STOP_ON_BOUND) {
        snprintf(text, size, "to a %s of %g", run->alpha < 1 ? "proven error" : "residual",
                 run->report.tolerance);
    } else {
        snprintf(text, size, "to a %s-norm %s of %g", norms[control->norm],
                 control->rule == PERRON_STOP_ON_STEP ? "step" : "residual", run->report.tolerance);
    }
}

perron_terms perron_case_terms(const perron_plan *plan, const perron_run *runs) {
    perron_terms terms = {"no solver ran"};
    for (const perron_run *run = runs; run < runs + plan->entrant_count; run++) {
        if (run->status == PERRON_OK) {
            char rule[64];
            perron_number_buffer bound;
            describe_rule(&plan->control, run, rule, sizeof rule);
            snprintf(terms.text, sizeof terms.text, "%s; the reference is within %s", rule,
                     perron_format_bound(perron_reference_bound(run->reference), &bound));
            break;
        }
    }
    return terms;
}

static void write_case(perron_writer *writer, const perron_plan *plan, const perron_run *runs) {
    perron_number_buffer alpha;
    perron_write_note(writer, "%s at α = %s, %s", runs->subject->name,
                      perron_format_exact(runs->alpha, &alpha), perron_case_terms(plan, runs).text);
    perron_write_table(writer, "runs", perron_run_columns);
    for (size_t e = 0; e < plan->entrant_count; e++) {
        perron_run_row row;
        perron_run_cells(&runs[e], &row);
        perron_write_row(writer, row.cells);
    }
    perron_write_end(writer);
}

/* clang-format off */
static const perron_column record_columns[] = {
    {"graph"}, {"solver"}, {"alpha"}, {"status"}, {"note"},
    {"error"}, {"error_bound"}, {"residual"}, {"tolerance"}, {"reference_bound"},
    {"iterations"}, {"passes"}, {"seconds"}, {"setup_seconds"}, {"solve_seconds"}, {"repeats"},
    {"top"}, {"top_agreeing"}, {0}};
/* clang-format on */

static void write_record(perron_writer *writer, const perron_run *run) {
    const perron_report *report = &run->report;
    perron_cell cells[sizeof record_columns / sizeof *record_columns] = {
        perron_text(run->subject->name), perron_text(run->entrant->name), perron_real(run->alpha),
        perron_text(perron_run_status(run)), perron_text(*run->note ? run->note : NULL)};
    if (run->status == PERRON_OK) {
        const perron_cell measured[] = {perron_real(run->error),
                                        perron_real(report->error_bound),
                                        perron_real(report->residual),
                                        perron_real(report->tolerance),
                                        perron_real(perron_reference_bound(run->reference)),
                                        perron_count(report->iterations),
                                        perron_real(report->passes),
                                        perron_real(run->seconds),
                                        perron_real(report->setup_seconds),
                                        perron_real(report->solve_seconds),
                                        perron_count((uint64_t)run->repeats),
                                        perron_count(run->top),
                                        perron_count(run->agreeing)};
        memcpy(cells + 5, measured, sizeof measured);
    }
    perron_write_row(writer, cells);
}

void perron_write_comparison(perron_writer *writer, const perron_comparison *comparison) {
    const perron_plan *plan = perron_comparison_plan(comparison);
    size_t count = 0;
    const perron_run *runs = perron_comparison_runs(comparison, &count);
    if (perron_writer_format(writer) == PERRON_WRITE_TABLE) {
        for (size_t k = 0; k < count; k += plan->entrant_count) {
            if (k > 0) {
                perron_write_gap(writer);
            }
            write_case(writer, plan, runs + k);
        }
        return;
    }
    perron_write_table(writer, "runs", record_columns);
    for (size_t k = 0; k < count; k++) {
        write_record(writer, &runs[k]);
    }
    perron_write_end(writer);
}

/* clang-format off */
static const perron_column trace_columns[] = {
    {"graph"}, {"solver"}, {"alpha"}, {"iteration"}, {"passes"}, {"seconds"},
    {"error"}, {"error_bound"}, {"residual"}, {"step"}, {"top_agreeing"}, {0}};
/* clang-format on */

typedef struct tracing {
    perron_writer *writer;
    const perron_run *run;
} tracing;

static void trace_sample(void *context, const perron_sample *sample) {
    const tracing *job = context;
    const perron_run *run = job->run;
    const perron_iterate *at = &sample->iterate;
    perron_write_row(job->writer,
                     (perron_cell[]){perron_text(run->subject->name),
                                     perron_text(run->entrant->name), perron_real(run->alpha),
                                     perron_count(at->iteration), perron_real(at->passes),
                                     perron_real(at->seconds), perron_real(sample->error),
                                     perron_real(at->error_bound), perron_real(at->residual),
                                     perron_real(at->step), perron_count(sample->agreeing)});
}

perron_status perron_write_trace(perron_writer *writer, const perron_comparison *comparison,
                                 perron_error *error) {
    size_t count = 0;
    const perron_run *runs = perron_comparison_runs(comparison, &count);
    perron_status status = PERRON_OK;
    perron_write_table(writer, "trace", trace_columns);
    for (size_t k = 0; k < count && !status; k++) {
        status = perron_run_trace(comparison, &runs[k], trace_sample, &(tracing){writer, &runs[k]},
                                  error);
    }
    perron_write_end(writer);
    return status;
}
