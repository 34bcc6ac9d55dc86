/* What the direct methods share: solving with the factors, and iterative refinement. */
#ifndef PERRON_SOLVERS_DIRECT_H
#define PERRON_SOLVERS_DIRECT_H

#include "perron/method.h"

/* Replaces b with (I − αP)⁻¹b. */
typedef perron_status perron_inverse(void *state, double *b, perron_error *error);

/* The body of a direct method's `run`. */
perron_status perron_run_direct(perron_inverse *inverse, void *state,
                                const perron_equation *equation, double *y, perron_monitor *monitor,
                                perron_error *error);

#endif
