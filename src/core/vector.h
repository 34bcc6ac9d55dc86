/* The vector operations on part of a vector, for a caller that shares out its own work. Those on
 * whole vectors are in <perron/method.h>. */
#ifndef PERRON_CORE_VECTOR_H
#define PERRON_CORE_VECTOR_H

#include "core/team.h"

double perron_dot_range(const double *x, const double *y, size_t count);

/* ‖x − y‖₁. */
double perron_distance_range(const double *x, const double *y, size_t count);

/* Sets z = x · share. The totals are Σx, and Σx where the share is 0. */
perron_totals perron_spread_range(const double *x, const double *share, double *z, size_t count);

#endif
