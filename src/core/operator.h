/* The parts of the equation that the operators and the error bound have in common. */
#ifndef PERRON_CORE_OPERATOR_H
#define PERRON_CORE_OPERATOR_H

#include "core/links.h"
#include "core/team.h"

typedef struct perron_mass {
    double total;    /* 1ᵀx */
    double dangling; /* dᵀx */
} perron_mass;

/* Sets the equation's scratch vector to x · share, ready for perron_row_sum. */
perron_mass perron_spread(const perron_equation *equation, const double *x);

/* Runs a loop that reads each row of the link matrix once, on ranges of whole batches. */
perron_totals perron_over_rows(const perron_equation *equation, perron_loop *loop,
                               const void *context);

/* Entries of α(Px + u·dᵀx) + (1 − α)v·1ᵀx, after perron_spread: a batch from `begin`, or as many as
 * there are before `end`. Returns how many. */
uint32_t perron_google_rows(const perron_equation *equation, perron_mass mass, uint32_t begin,
                            uint32_t end, double *out);

#endif
