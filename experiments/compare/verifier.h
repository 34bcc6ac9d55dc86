/* The PageRank equation once more, in long double and from the raw weights. It uses nothing that
 * the core has computed: not its shares, its scaled vectors or its row sums. */
#ifndef PERRON_COMPARE_VERIFIER_H
#define PERRON_COMPARE_VERIFIER_H

#include "perron/links.h"
#include "perron/solve.h"

typedef struct perron_verifier {
    const perron_links *links;
    long double alpha;
    long double *teleport, *dangling; /* v and u */
    long double *out_weight;          /* 0 where a node dangles */
    long double *work;
} perron_verifier;

/* The problem must be valid. Clear the result, after a failure too. */
perron_status perron_verifier_init(perron_verifier *verifier, const perron_graph *graph,
                                   const perron_problem *problem, perron_error *error);
void perron_verifier_clear(perron_verifier *verifier);

/* By how much rounding can make the norm of a residual too small, for x ≥ 0 with sum near 1. */
long double perron_verifier_allowance(void);

/* r = α(Px + u·dᵀx) + (1 − α)v − x. Returns ‖r‖₁. */
long double perron_verifier_residual(const perron_verifier *verifier, const long double *x,
                                     long double *r);

/* g ← (P + u·dᵀ)ᵀg: each node takes the mean of g over where the surfer goes next. */
void perron_verifier_look_ahead(const perron_verifier *verifier, long double *g);

/* Σx, with a relative error of two roundings for x ≥ 0. */
long double perron_verifier_total(const perron_verifier *verifier, const long double *x);

#endif
