/* The eigenvalues of G that are largest in magnitude, by ARPACK. */
#ifndef PERRON_SOLVERS_EIGENVALUES_H
#define PERRON_SOLVERS_EIGENVALUES_H

#include "perron/method.h"

/* Looks for `wanted` eigenvalues, each to a residual of `tolerance`, and stores the *found ones
 * that reached it, largest first: perhaps none, if time ran out. A multiple eigenvalue may appear
 * fewer times than it should. The start is fixed, so runs that finish in time repeat. */
perron_status perron_leading_eigenvalues(const perron_equation *equation, int wanted,
                                         double tolerance, double max_seconds, double *real,
                                         double *imaginary, int *found, perron_error *error);

#endif
