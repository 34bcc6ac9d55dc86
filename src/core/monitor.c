#include "core/monitor.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/dangling.h"
#include "core/machine.h"
#include "core/vector.h"

enum {
    PATIENCE = 200,        /* iterations without a better estimate, at the least, before a stall */
    MAX_FUTILE_CHECKS = 4, /* proposed stops in a row whose bound was no better */
    LONGEST_STEP = 3,      /* a method may return because this many passes would not fit */
};

/* No convergent iterate is this many times heavier than 1 ÷ (1 − α). */
#define DIVERGED 1e6

bool perron_watches_every_step(const perron_control *control) {
    return control->trace || control->rule != PERRON_STOP_ON_BOUND;
}

/* At α = 1 there is no bound, and the tolerance applies to the residual. */
static double residual_wanted(const perron_monitor *monitor) {
    double alpha = monitor->equation->alpha;
    bool as_given = alpha == 1 || monitor->control.rule == PERRON_STOP_ON_RESIDUAL;
    return monitor->control.tolerance * (as_given ? 1 : 1 - alpha);
}

double perron_monitor_target(const perron_monitor *monitor) {
    return monitor->target;
}

double perron_monitor_passes_left(const perron_monitor *monitor) {
    return monitor->control.max_passes - monitor->report->passes;
}

bool perron_monitor_interrupted(perron_monitor *monitor) {
    const perron_control *control = &monitor->control;
    if (control->cancelled && pthread_equal(pthread_self(), monitor->caller) &&
        control->cancelled(control->context)) {
        monitor->cancelled = true;
    }
    if (control->max_seconds > 0 && perron_seconds() - monitor->began > control->max_seconds) {
        monitor->out_of_time = true;
    }
    return monitor->cancelled || monitor->out_of_time;
}

void perron_monitor_count_setup(perron_monitor *monitor, double seconds) {
    monitor->report->setup_seconds += seconds;
    monitor->began += seconds;
}

static double norm_of(const double *x, uint32_t count, perron_norm norm) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        double size = fabs(x[i]);
        total = norm == PERRON_NORM_MAX ? fmax(total, size)
                                        : total + (norm == PERRON_NORM_2 ? size * size : size);
    }
    return norm == PERRON_NORM_2 ? sqrt(total) : total;
}

typedef struct finding {
    perron_bound bound;
    bool diverged;
    bool converged;
} finding;

/* Measures the scores in the control's norm, applies its rule, and calls its trace. */
static void watch(perron_monitor *monitor, finding *found, double since) {
    const perron_control *control = &monitor->control;
    const perron_report *report = monitor->report;
    uint32_t nodes = monitor->equation->links->nodes;
    double *work = monitor->previous;
    perron_iterate seen = {.iteration = report->iterations,
                           .passes = report->passes,
                           .seconds = since - monitor->began - monitor->trace_seconds,
                           .scores = monitor->scores,
                           .step = NAN};
    if (monitor->has_previous) {
        perron_combine(monitor->equation, 1, monitor->scores, -1, work, work);
        seen.step = norm_of(work, nodes, control->norm);
    }
    found->bound = perron_prove(monitor->equation, monitor->scores, work);
    seen.error_bound = found->bound.error;
    seen.residual = norm_of(work, nodes, control->norm);
    memcpy(work, monitor->scores, nodes * sizeof *work);
    monitor->has_previous = true;
    found->converged =
        (control->rule == PERRON_STOP_ON_STEP ? seen.step : seen.residual) <= control->tolerance;
    if (control->trace) {
        control->trace(control->context, &seen);
    }
    monitor->trace_seconds += perron_seconds() - since;
}

/* Turns an iterate into scores, and proves their bound. */
static finding examine(perron_monitor *monitor, const double *x, bool is_iterate) {
    const perron_equation *equation = monitor->equation;
    bool watching = is_iterate && perron_watches_every_step(&monitor->control);
    double since = watching ? perron_seconds() : 0;
    finding found = {.diverged = !perron_normalise(equation, x, monitor->scores)};
    if (monitor->other_half) {
        perron_mix_dangling(equation, monitor->other_half, monitor->scores);
    }
    if (watching) {
        watch(monitor, &found, since);
    } else {
        found.bound = perron_prove(equation, monitor->scores, NULL);
    }
    if (monitor->control.rule == PERRON_STOP_ON_BOUND) {
        double measure = equation->alpha < 1 ? found.bound.error : found.bound.residual;
        found.converged = measure <= monitor->control.tolerance && !monitor->unsettled;
    }
    monitor->report->error_bound = found.bound.error;
    monitor->report->residual = found.bound.residual;
    return found;
}

static bool stop(perron_monitor *monitor, perron_outcome outcome, const char *reason) {
    monitor->report->outcome = outcome;
    monitor->report->reason = reason;
    monitor->done = true;
    return false;
}

/* The limit, if any, that ends the run after an iteration of this many passes. */
static const char *limit_reached(perron_monitor *monitor, double passes) {
    const perron_control *control = &monitor->control;
    if (perron_monitor_interrupted(monitor)) {
        return PERRON_OUT_OF_TIME;
    }
    if (control->fixed_steps && monitor->report->iterations + 1 >= control->steps) {
        return "it took the steps that were asked for";
    }
    if (2 * passes > perron_monitor_passes_left(monitor)) {
        return PERRON_OUT_OF_PASSES;
    }
    return NULL;
}

/* Iterations to wait for a better estimate. One that dipped by luck, well above the noise of
 * rounding, may take a few times 1 ÷ (1 − α) to be beaten. */
static double patience(const perron_monitor *monitor) {
    double gap = 1 - monitor->equation->alpha;
    bool above_noise = monitor->best_estimate * gap > 1e3 * DBL_EPSILON;
    return PATIENCE + (double)monitor->best_iteration / 4 + (above_noise ? 10 / gap : 0);
}

static bool stagnant(const perron_monitor *monitor, double estimate) {
    double idle = (double)(monitor->report->iterations - monitor->best_iteration);
    return !monitor->control.fixed_steps &&
           (!isfinite(estimate) ||
            (estimate >= monitor->best_estimate && idle > patience(monitor)));
}

static bool proposes_stop(const perron_monitor *monitor, double estimate) {
    return !monitor->control.fixed_steps && estimate <= monitor->target;
}

static bool must_examine(const perron_monitor *monitor, double estimate) {
    return perron_watches_every_step(&monitor->control) || proposes_stop(monitor, estimate) ||
           stagnant(monitor, estimate);
}

bool perron_monitor_needs_iterate(perron_monitor *monitor, double residual, double passes) {
    return must_examine(monitor, residual) || limit_reached(monitor, passes);
}

/* After a proposed stop has failed: asks more of the next estimate, or says why that is futile. */
static const char *raise_the_bar(perron_monitor *monitor, perron_bound bound, double estimate) {
    double room = residual_wanted(monitor) - bound.allowance;
    bool by_bound = monitor->control.rule == PERRON_STOP_ON_BOUND;
    bool better = bound.residual < 0.99 * monitor->best_bound;
    monitor->best_bound = fmin(monitor->best_bound, bound.residual);
    monitor->futile_checks = better ? 0 : monitor->futile_checks + 1;
    if ((by_bound && room <= 0 && 4 * bound.residual <= bound.allowance) ||
        monitor->futile_checks >= MAX_FUTILE_CHECKS) {
        return perron_why_stalled(bound, residual_wanted(monitor));
    }
    double shortfall = fmin(fmax(room / bound.residual, 0.01), 0.9);
    monitor->target = shortfall * (estimate > 0 ? estimate : monitor->target);
    return NULL;
}

static bool stall(perron_monitor *monitor, const double *x, finding found, const char *reason) {
    double weight = perron_norm1(monitor->equation, x) * (1 - monitor->equation->alpha);
    bool diverged = found.diverged || !(weight < DIVERGED);
    return stop(monitor, PERRON_STALLED, diverged ? "the iteration diverged" : reason);
}

bool perron_monitor_next(perron_monitor *monitor, const double *x, double residual, double passes) {
    if (monitor->done) {
        return false;
    }
    /* Time may run out just after a method was told to pass NULL: the next call will see it. */
    const char *limit = x ? limit_reached(monitor, passes) : NULL;
    bool examining = x && (limit || must_examine(monitor, residual));
    bool proposed = proposes_stop(monitor, residual);
    bool stuck = stagnant(monitor, residual);
    monitor->report->iterations++;
    monitor->report->passes += passes;
    if (residual < monitor->best_estimate) {
        monitor->best_estimate = residual;
        monitor->best_iteration = monitor->report->iterations;
    }
    if (!examining) {
        return true;
    }
    finding found = examine(monitor, x, true);
    /* A trace must not change where a run stops. */
    bool may_stop =
        limit || stuck || proposed ||
        (monitor->control.rule != PERRON_STOP_ON_BOUND && !monitor->control.fixed_steps);
    if (found.converged && may_stop) {
        return stop(monitor, PERRON_CONVERGED, NULL);
    }
    if (limit) {
        return found.diverged ? stall(monitor, x, found, NULL) : stop(monitor, PERRON_LIMIT, limit);
    }
    const char *futile = stuck      ? perron_why_stalled(found.bound, residual_wanted(monitor))
                         : proposed ? raise_the_bar(monitor, found.bound, residual)
                                    : NULL;
    return futile ? stall(monitor, x, found, futile) : true;
}

bool perron_monitor_try(perron_monitor *monitor, const double *x) {
    if (!monitor->control.fixed_steps && monitor->control.rule == PERRON_STOP_ON_BOUND &&
        examine(monitor, x, false).converged) {
        stop(monitor, PERRON_CONVERGED, NULL);
    }
    return monitor->done;
}

bool perron_monitor_begin(perron_monitor *monitor, const double *start) {
    const perron_control *control = &monitor->control;
    monitor->caller = pthread_self();
    monitor->target = fmax(residual_wanted(monitor), DBL_EPSILON);
    monitor->best_estimate = monitor->best_bound = INFINITY;
    monitor->best_iteration = monitor->report->iterations;
    bool no_work =
        (control->fixed_steps && control->steps == 0) || perron_monitor_passes_left(monitor) < 1;
    if (!no_work && !perron_watches_every_step(control)) {
        return true;
    }
    finding found = examine(monitor, start, true);
    if (!no_work) {
        return true;
    }
    return found.converged ? stop(monitor, PERRON_CONVERGED, NULL)
                           : stop(monitor, PERRON_LIMIT, "no iteration was allowed");
}

void perron_monitor_end(perron_monitor *monitor, const double *x) {
    if (monitor->done) {
        return;
    }
    finding found = examine(monitor, x, true);
    if (found.converged) {
        stop(monitor, PERRON_CONVERGED, NULL);
    } else if (monitor->out_of_time || perron_monitor_passes_left(monitor) < LONGEST_STEP) {
        stop(monitor, PERRON_LIMIT,
             monitor->out_of_time ? PERRON_OUT_OF_TIME : PERRON_OUT_OF_PASSES);
    } else {
        stall(monitor, x, found, "the method broke down");
    }
}
