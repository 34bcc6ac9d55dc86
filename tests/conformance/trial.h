/* One method on one specimen, and the promises that every solve must keep. */
#ifndef PERRON_TESTS_TRIAL_H
#define PERRON_TESTS_TRIAL_H

#include "checks.h"
#include "oracle.h"
#include "perron/method.h"

typedef struct trial {
    const perron_method *method;
    const specimen *specimen;
    perron_graph *graph;
    perron_solver *solver; /* NULL if the method declined, which only its traits may excuse */
    double *scores;
    perron_report report;
    perron_error error;
} trial;

trial trial_open(const perron_method *method, const specimen *s, perron_settings settings);
void trial_close(trial *t);

/* Solves the specimen's problem as it now stands. A method that samples gets only a few passes. */
perron_status trial_try(trial *t, perron_control control);

/* The same, which must succeed, with scores that are a distribution and a consistent report. */
void trial_solve(trial *t, perron_control control);

/* The bound covers the true error, which is returned. With no `truth`, it need only cover the
 * residual that the oracle finds, over 1 − α, which implies as much. */
double trial_check_bound(const trial *t, const long double *truth);

/* That, and the run converged, unless the method samples. */
void trial_check_answer(const trial *t, const long double *truth);

/* All the steps above, with default control. Returns false if the method declined. */
bool trial_run(const perron_method *method, const specimen *s, perron_settings settings,
               const long double *truth);

/* Whether this is `auto`, whose many paths earn it more and larger tests. */
bool is_tuned(const perron_method *method);

/* A web-like graph that `method` takes, and that no iteration finishes in a few steps. */
specimen specimen_for(const perron_method *method);

#endif
