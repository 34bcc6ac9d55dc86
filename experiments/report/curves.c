#include "experiments/report/curves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/compare/measure.h"

/* Below this an error is mostly rounding, and says nothing of a rate. */
#define NOISE 1e-14

/* A run that reported once, yet took more passes than this, hid its progress from the trace. */
#define HIDDEN_PASSES 4

/* Seconds spent on repeating each run of a ladder. */
#define RUNG_EFFORT 0.005

typedef struct recorder {
    perron_curve *curve;
    uint32_t top;
    uint64_t seen, stride;
} recorder;

/* Keeps every stride-th point, and doubles the stride when the curve is full. The latest point
 * stays too, until the next takes its place. */
static void record(recorder *r, perron_curve_point point, uint32_t agreeing) {
    perron_curve *curve = r->curve;
    if (agreeing == r->top && !curve->settled) {
        curve->settling = point;
    }
    curve->settled = agreeing == r->top;
    if (r->seen > (PERRON_CURVE_POINTS - 1) * r->stride) {
        for (size_t k = 0; k < PERRON_CURVE_POINTS / 2; k++) {
            curve->points[k] = curve->points[2 * k];
        }
        r->stride *= 2;
    }
    curve->count = (r->seen + r->stride - 1) / r->stride + 1;
    curve->points[curve->count - 1] = point;
    r->seen++;
}

static void on_sample(void *context, const perron_sample *sample) {
    const perron_iterate *at = &sample->iterate;
    record(context,
           (perron_curve_point){at->iteration, at->passes, at->seconds, sample->error,
                                at->error_bound},
           sample->agreeing);
}

/* A traced run is one sample, with its caches spoilt by the tracing. So it gives only the
 * proportions: the curve begins after the median set-up, and ends at the median total. */
static void fit_to_timed_run(perron_curve *curve, const perron_run *run) {
    double setup = fmin(run->report.setup_seconds, run->seconds);
    double traced = curve->points[curve->count - 1].seconds;
    for (perron_curve_point *p = curve->points; p < curve->points + curve->count; p++) {
        p->seconds = setup + (run->seconds - setup) * (traced > 0 ? p->seconds / traced : 1);
    }
}

static void record_rung(recorder *r, const perron_run *rung) {
    const perron_report *report = &rung->report;
    if (report->passes > r->curve->points[r->curve->count - 1].passes) {
        record(r,
               (perron_curve_point){report->iterations, report->passes, rung->seconds, rung->error,
                                    report->error_bound},
               rung->agreeing);
    }
}

/* Keeps the start of a traced curve, and replaces the rest by runs to 0.1, 0.01 and so on. */
static perron_status climb_ladder(const perron_plan *plan, const perron_run *run, recorder *r,
                                  perron_error *error) {
    double *scores = perron_allocate(perron_graph_nodes(run->subject->graph), sizeof *scores);
    perron_status status = scores ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    r->curve->count = r->seen = 1;
    r->curve->settled &= r->curve->settling.iteration == 0;
    perron_control control = plan->control;
    for (int digits = 1; !status && pow(10, -digits) > 2 * fmax(run->report.tolerance, NOISE);
         digits++) {
        perron_run rung = *run;
        control.tolerance = pow(10, -digits);
        status = perron_run_time(&rung, &control, 0, RUNG_EFFORT, scores, error);
        if (!status && perron_run_converged(&rung) && rung.report.passes < run->report.passes &&
            !(status = perron_run_judge(&rung, scores, error))) {
            record_rung(r, &rung);
        }
    }
    record_rung(r, run);
    r->curve->ladder = r->curve->count > 2;
    free(scores);
    return status;
}

static perron_status find_curve(const perron_figure *figure, const perron_run *run,
                                perron_curve *curve, perron_error *error) {
    if (run->status || strcmp(run->report.method, run->entrant->method->name) != 0) {
        return PERRON_OK;
    }
    recorder r = {curve, run->top, .stride = 1};
    perron_status status = perron_run_trace(figure->comparison, run, on_sample, &r, error);
    if (status || curve->count == 0) {
        return status;
    }
    fit_to_timed_run(curve, run);
    bool hidden = perron_run_converged(run) && !figure->plan->control.fixed_steps &&
                  (run->entrant->method->traits & PERRON_NO_ITERATES) &&
                  run->report.passes > HIDDEN_PASSES * (double)run->report.iterations;
    return hidden ? climb_ladder(figure->plan, run, &r, error) : PERRON_OK;
}

perron_status perron_find_curves(const perron_figure *figure, perron_error *error) {
    if (*figure->curves) {
        return PERRON_OK;
    }
    perron_curve *curves = perron_allocate_zeroed(figure->plan->entrant_count, sizeof *curves);
    *figure->curves = curves;
    perron_status status = curves ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t e = 0; e < figure->plan->entrant_count && !status; e++) {
        status = find_curve(figure, &figure->runs[e], &curves[e], error);
    }
    return status;
}

double perron_curve_rate(const perron_curve *curve) {
    size_t count = curve->count;
    while (count > 0 && curve->points[count - 1].error < NOISE) {
        count--;
    }
    if (count < 4) {
        return NAN;
    }
    /* The runs of a ladder may go by different routes, so only its two ends compare. */
    const perron_curve_point *from = &curve->points[curve->ladder ? 0 : (count - 1) / 2];
    const perron_curve_point *last = &curve->points[count - 1];
    return pow(last->error / from->error, 1 / (last->passes - from->passes));
}
