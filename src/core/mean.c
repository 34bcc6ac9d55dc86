#include "core/mean.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "core/monitor.h"

static bool held_up_by_rounding(const perron_monitor *monitor) {
    const perron_report *report = monitor->report;
    double gap = 1 - monitor->equation->alpha;
    double allowance = report->error_bound * gap - report->residual;
    return report->outcome == PERRON_STALLED && monitor->control.rule == PERRON_STOP_ON_BOUND &&
           !monitor->control.fixed_steps && gap > 0 && report->residual * gap < 64 * DBL_EPSILON &&
           allowance < monitor->control.tolerance * gap;
}

/* Tries k = 2, 4, 8, … for about as many passes as the run has taken.
 * What is summed is each iterate's small distance from the first, which loses nothing. */
static void average(perron_monitor *monitor, double *room) {
    const perron_equation *equation = monitor->equation;
    perron_report *report = monitor->report;
    size_t n = equation->links->nodes;
    double *first = memcpy(room, monitor->scores, n * sizeof *room);
    double *x = memcpy(room + n, first, n * sizeof *room);
    double *next = room + 2 * n;
    double *drift = room + 3 * n;
    double most = report->passes < 16 ? 16 : report->passes;
    for (uint64_t k = 2; (double)k <= most && perron_monitor_passes_left(monitor) >= 1 &&
                         !perron_monitor_interrupted(monitor);
         k++) {
        perron_apply_google(equation, x, next);
        report->passes++;
        memcpy(x, next, n * sizeof *x);
        perron_combine(equation, 1, x, -1, first, next);
        perron_combine(equation, 1, drift, 1, next, drift);
        if ((k & (k - 1)) == 0) {
            perron_combine(equation, 1, first, 1 / (double)k, drift, next);
            perron_monitor_try(monitor, next);
            if (report->outcome == PERRON_CONVERGED) {
                return;
            }
        }
    }
}

perron_status perron_mend_by_mean(perron_monitor *monitor, perron_error *error) {
    if (!held_up_by_rounding(monitor)) {
        return PERRON_OK;
    }
    double *room = perron_allocate_zeroed(monitor->equation->links->nodes, 4 * sizeof *room);
    if (!room) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    monitor->other_half = NULL; /* the scores have it mixed in already */
    average(monitor, room);
    free(room);
    return PERRON_OK;
}
