/* A Markov chain as rates between distinct states. Its stationary z balances each state's flows:
 *
 *     z(i) · leaving(i) = Σ rate(j → i) · z(j).
 *
 * With a graph's weights as the rates, the scores are z ÷ share. Self-loops drop out. */
#ifndef PERRON_CORE_RATES_H
#define PERRON_CORE_RATES_H

#include "core/vast.h"

/* Row i lists the links into state i, as in perron_links but in any order. */
typedef struct perron_rates {
    uint32_t states;
    uint64_t count;
    uint64_t *start;
    uint32_t *source;
    perron_vast *rate;
    perron_vast *leaving; /* for each state, the sum of its rates to the others */
    perron_vast *z;       /* the answer so far; all ones at first */
} perron_rates;

void perron_rates_clear(perron_rates *chain);

/* The z(i) that balances state i, given the others. */
perron_vast perron_rates_balance(const perron_rates *chain, uint32_t i);

/* Makes a chain row by row: begin, then add and end_row for each state in turn, then finish. */
typedef struct perron_rates_builder {
    perron_rates chain;
    uint32_t row;
    perron_vast_sum *pending; /* by source, for this row */
    size_t room[2];
    bool failed; /* memory ran out, which perron_rates_finish will report */
} perron_rates_builder;

perron_rates_builder perron_rates_begin(uint32_t states);

/* Rates from one source add up. */
void perron_rates_add(perron_rates_builder *builder, uint32_t source, perron_vast rate);
void perron_rates_end_row(perron_rates_builder *builder);

/* Releases the builder. Clear *chain, after a failure too. */
perron_status perron_rates_finish(perron_rates_builder *builder, perron_rates *chain,
                                  perron_error *error);

/* The chain among `count` nodes, which are its states in that order; NULL `members` are 0, 1, 2 and
 * so on. Clear *chain, after a failure too. */
perron_status perron_rates_among(const perron_links *links, const uint32_t *members, uint32_t count,
                                 perron_rates *chain, perron_error *error);

/* Sets x(member) = z ÷ share for each of those members, scaled so that the largest is 1. */
void perron_rates_scores(const perron_rates *chain, const perron_links *links,
                         const uint32_t *members, double *x);

#endif
