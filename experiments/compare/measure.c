#include "experiments/compare/measure.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/machine.h"
#include "core/order.h"
#include "perron/method.h"
#include "perron/ranking.h"
#include "solvers/once.h"

enum {
    MOST_REPEATS = 101,
    FEW_REPEATS = 3,  /* the least that a median means anything for, */
    FEW_EFFORTS = 50, /* and so worth this many times the effort */
};

void perron_announce(const perron_plan *plan, const char *format, ...) {
    if (plan->progress) {
        char doing[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(doing, sizeof doing, format, arguments);
        va_end(arguments);
        plan->progress(plan->control.context, doing);
    }
}

const char *perron_run_status(const perron_run *run) {
    switch (run->status) {
    case PERRON_OK:
        return perron_outcome_name(run->report.outcome);
    case PERRON_BAD_INPUT:
    case PERRON_NOT_APPLICABLE:
    case PERRON_TOO_BIG:
    case PERRON_UNAVAILABLE:
        return "skipped";
    default:
        return "failed";
    }
}

perron_status perron_run_once(perron_run *run, perron_control control, double *scores,
                              perron_error *error) {
    perron_settings settings = run->entrant->settings;
    settings.max_seconds = control.max_seconds;
    control.max_seconds = control.fixed_steps ? 0 : control.max_seconds;
    perron_problem problem = run->subject->problem;
    problem.alpha = run->alpha;
    control.start = run->subject->start;
    return perron_solve_once(run->subject->graph, run->entrant->method, &settings, &problem,
                             &control, scores, &run->report, error);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, perron_by_double);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static bool worth_repeating(int done, double spent, double effort) {
    return spent < (done < FEW_REPEATS ? FEW_EFFORTS * effort : effort);
}

static void explain(perron_run *run, const perron_error *failure) {
    const perron_report *report = &run->report;
    if (run->status || report->reason) {
        snprintf(run->note, sizeof run->note, "%.*s", (int)sizeof run->note - 1,
                 run->status ? failure->message : report->reason);
    } else if (strcmp(report->method, run->entrant->method->name) != 0) {
        snprintf(run->note, sizeof run->note, "solved by %s", report->method);
    }
}

perron_status perron_run_time(perron_run *run, const perron_control *control, int repeats,
                              double effort, double *scores, perron_error *error) {
    size_t most = repeats > 0 ? (size_t)repeats : MOST_REPEATS;
    double *setup = perron_allocate(3 * most, sizeof *setup);
    if (!setup) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    double *solve = setup + most;
    double *total = solve + most;
    perron_error failure = {""};
    double began = perron_seconds();
    size_t done = 0;
    while (!(run->status = perron_run_once(run, *control, scores, &failure))) {
        setup[done] = run->report.setup_seconds;
        solve[done] = run->report.solve_seconds;
        total[done] = setup[done] + solve[done];
        if (++done == most ||
            (repeats <= 0 && !worth_repeating((int)done, perron_seconds() - began, effort))) {
            run->report.setup_seconds = median(setup, done);
            run->report.solve_seconds = median(solve, done);
            run->seconds = median(total, done);
            run->repeats = (int)done;
            break;
        }
    }
    free(setup);
    explain(run, &failure);
    return run->status == PERRON_CANCELLED ? PERRON_FAIL(error, PERRON_CANCELLED, "cancelled")
                                           : PERRON_OK;
}

/* The reference's leaders, against which many iterates may be judged. */
typedef struct judge {
    const perron_run *run;
    perron_ranking truth;
} judge;

static perron_status appoint(judge *by, const perron_run *run, perron_error *error) {
    by->run = run;
    return perron_rank(run->subject->graph, perron_reference_scores(run->reference), 0,
                       PERRON_COMPARE_TOP, &by->truth, error);
}

static perron_status count_agreeing(const judge *by, const double *scores, uint32_t *agreeing,
                                    perron_error *error) {
    const double *true_scores = perron_reference_scores(by->run->reference);
    perron_ranking found;
    perron_status status =
        perron_rank(by->run->subject->graph, scores, 0, PERRON_COMPARE_TOP, &found, error);
    *agreeing = 0;
    for (uint32_t k = 0; k < found.count; k++) {
        double has = true_scores[found.places[k].node];
        double wanted = by->truth.places[k].score;
        *agreeing += fabs(has - wanted) <= PERRON_TIE_DISTANCE * fmax(has, wanted);
    }
    perron_ranking_clear(&found);
    return status;
}

perron_status perron_run_judge(perron_run *run, const double *scores, perron_error *error) {
    judge by;
    perron_status status = appoint(&by, run, error);
    if (!status) {
        run->error = perron_reference_error(run->reference, scores);
        run->top = by.truth.count;
        status = count_agreeing(&by, scores, &run->agreeing, error);
    }
    perron_ranking_clear(&by.truth);
    return status;
}

typedef struct tracer {
    judge by;
    const perron_control *caller;
    perron_sample_sink *sink;
    void *context;
    perron_status status;
} tracer;

static void on_iterate(void *context, const perron_iterate *iterate) {
    tracer *t = context;
    perron_sample sample = {*iterate,
                            perron_reference_error(t->by.run->reference, iterate->scores)};
    if (!t->status &&
        !(t->status = count_agreeing(&t->by, iterate->scores, &sample.agreeing, NULL))) {
        t->sink(t->context, &sample);
    }
}

static bool abandoned(void *context) {
    const tracer *t = context;
    return t->status || (t->caller->cancelled && t->caller->cancelled(t->caller->context));
}

perron_status perron_run_trace(const perron_comparison *comparison, const perron_run *run,
                               perron_sample_sink *sink, void *context, perron_error *error) {
    if (run->status) {
        return PERRON_OK;
    }
    const perron_plan *plan = perron_comparison_plan(comparison);
    perron_announce(plan, "%s at α = %g: tracing %s", run->subject->name, run->alpha,
                    run->entrant->name);
    tracer t = {.caller = &plan->control, .sink = sink, .context = context};
    perron_control control = plan->control;
    control.trace = on_iterate;
    control.cancelled = abandoned;
    control.context = &t;
    /* Tracing takes time of its own, so it is the work of the timed run that limits this one. */
    control.max_seconds = 0;
    if (run->report.outcome == PERRON_LIMIT && !control.fixed_steps) {
        control.max_passes = fmax(run->report.passes, 0.5); /* 0 would mean the default */
    }
    perron_run again = *run;
    double *scores = perron_allocate(perron_graph_nodes(run->subject->graph), sizeof *scores);
    perron_status status = scores ? appoint(&t.by, run, error) : PERRON_OUT_OF_MEMORY(error);
    if (!status) {
        status = perron_run_once(&again, control, scores, error);
    }
    perron_ranking_clear(&t.by.truth);
    free(scores);
    return t.status ? PERRON_OUT_OF_MEMORY(error) : status;
}
