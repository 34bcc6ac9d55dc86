/* The steps of one run, which the report's studies use too. */
#ifndef PERRON_COMPARE_MEASURE_H
#define PERRON_COMPARE_MEASURE_H

#include "perron/compare.h"

/* Tells the plan's caller what is about to be done. */
void perron_announce(const perron_plan *plan, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sets up and solves once, from nothing, into the run's report. */
perron_status perron_run_once(perron_run *run, perron_control control, double *scores,
                              perron_error *error);

/* Fills the run's status, note, report and times, given its subject, entrant and α. With `repeats`
 * 0 it repeats for about `effort` seconds. It fails only if it is cancelled or out of memory. */
perron_status perron_run_time(perron_run *run, const perron_control *control, int repeats,
                              double effort, double *scores, perron_error *error);

/* Fills the run's error and agreement, given its reference. */
perron_status perron_run_judge(perron_run *run, const double *scores, perron_error *error);

static inline bool perron_run_converged(const perron_run *run) {
    return run->status == PERRON_OK && run->report.outcome == PERRON_CONVERGED;
}

#endif
