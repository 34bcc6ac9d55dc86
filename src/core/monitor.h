/* The monitor decides when every run stops, and has the bound proved for the vector it returns. */
#ifndef PERRON_CORE_MONITOR_H
#define PERRON_CORE_MONITOR_H

#include <pthread.h>
#include <stdatomic.h>

#include "core/bound.h"

/* The reasons for PERRON_LIMIT. */
#define PERRON_OUT_OF_TIME "it ran out of time"
#define PERRON_OUT_OF_PASSES "it reached the limit on passes"

struct perron_monitor {
    /* Set by the owner before perron_monitor_begin. */
    const perron_equation *equation;
    perron_control control;   /* with its defaults filled in */
    double *scores;           /* receives each iterate that is examined */
    perron_report *report;    /* iterations and passes add to what it holds */
    const double *other_half; /* NULL, or what perron_mix_dangling adds to each iterate */
    double *previous;         /* a vector of room, if perron_watches_every_step */
    double began;             /* when the run did */

    bool unsettled; /* at α = 1: a small residual is no sign of a small error yet */

    double target; /* an estimate at or below this proposes a stop */
    double best_estimate;
    uint64_t best_iteration;
    double best_bound;
    int futile_checks;
    double trace_seconds;
    pthread_t caller;
    atomic_bool out_of_time, cancelled;
    bool has_previous;
    bool done;
};

/* Whether the control has every iterate examined: for a trace, or for a rule other than the
 * bound. */
bool perron_watches_every_step(const perron_control *control);

/* Shows the monitor the start, and returns whether the method should run. */
bool perron_monitor_begin(perron_monitor *monitor, const double *start);

/* Ends the run on x, unless it has ended. */
void perron_monitor_end(perron_monitor *monitor, const double *x);

#endif
