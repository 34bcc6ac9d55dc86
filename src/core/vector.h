/* The vector operations that <perron/method.h> does not offer. */
#ifndef PERRON_CORE_VECTOR_H
#define PERRON_CORE_VECTOR_H

#include "core/team.h"

/* Copies `iterate` to x with negative entries cleared and the rest scaled to sum 1. Returns
 * false, with v in x, if the iterate has overflowed or holds nothing positive. */
bool perron_normalise(const perron_equation *equation, const double *iterate, double *x);

/* The rest work on part of a vector, for a caller that shares out its own work. */
double perron_total_range(const double *x, size_t count);
double perron_norm1_range(const double *x, size_t count);
double perron_dot_range(const double *x, const double *y, size_t count);

/* ‖x − y‖₁. */
double perron_distance_range(const double *x, const double *y, size_t count);

/* Sets z = x · share. The totals are Σx, and Σx where the share is 0. */
perron_totals perron_spread_range(const double *x, const double *share, double *z, size_t count);

#endif
