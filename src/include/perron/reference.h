/* A reference solution to measure solvers against: PageRank refined in extended precision, with an
 * error that a verifier certifies. The verifier shares no arithmetic with the solvers, so the
 * method that supplies the corrections cannot bias the result. */
#ifndef PERRON_REFERENCE_H
#define PERRON_REFERENCE_H

#include "perron/solve.h"

PERRON_BEGIN_DECLS

typedef struct perron_reference perron_reference;

/* Zero gives the defaults. */
typedef struct perron_reference_options {
    const perron_method *method; /* supplies the corrections; the default method by default */
    int threads;
    double max_seconds; /* for each solve; one that is cut short leaves a larger bound */
    bool (*cancelled)(void *context);
    void *context;
} perron_reference_options;

/* Takes about as long as four solves. `problem` and `options` may be NULL. The caller owns
 * *reference, which does not refer to the graph. */
perron_status perron_reference_new(const perron_graph *graph, const perron_problem *problem,
                                   const perron_reference_options *options,
                                   perron_reference **reference, perron_error *error);
void perron_reference_free(perron_reference *reference);

/* The reference's own 1-norm error is no greater: about 2e-18 ÷ (1 − α) on x86-64. At α = 1 it
 * depends on how slowly the surfer mixes, and is infinite if that could not be established. */
double perron_reference_bound(const perron_reference *reference);

/* The 1-norm distance from scores[0..nodes) to the reference, in extended precision. */
double perron_reference_error(const perron_reference *reference, const double *scores);

/* The reference, rounded to doubles. The result belongs to the reference. */
const double *perron_reference_scores(const perron_reference *reference);

PERRON_END_DECLS
#endif
