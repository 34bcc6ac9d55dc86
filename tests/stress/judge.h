/* Holds each run to its promises, prints every fault, and keeps a tally for each method. */
#ifndef PERRON_TESTS_STRESS_JUDGE_H
#define PERRON_TESTS_STRESS_JUDGE_H

#include "perron/method.h"
#include "tests/conformance/oracle.h"

typedef struct tally {
    const perron_method *method;
    unsigned long outcomes[3], declined, faults;
    double closest; /* the greatest true error ÷ bound */
} tally;

/* One solve, and what is known of its problem. */
typedef struct run {
    const specimen *specimen;
    oracle *oracle;
    const long double *truth; /* or NULL */
    const perron_problem *problem;
    const perron_control *control;
    bool must_converge;
    const double *scores;
    const perron_report *report;
} run;

void judge_run(tally *t, const run *r);

/* A method may decline a graph for its shape or its cost. Any other failure is a fault. */
void judge_failure(tally *t, const specimen *s, perron_status status, const perron_error *error);

/* Prints the tallies, which end in one without a method, and returns the number of faults. */
unsigned long judge_sum_up(const tally *tallies);

#endif
