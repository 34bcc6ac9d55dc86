/* One Gauss–Seidel sweep, for the methods that use it as a preconditioner. */
#ifndef PERRON_SOLVERS_GAUSS_SEIDEL_H
#define PERRON_SOLVERS_GAUSS_SEIDEL_H

#include "perron/method.h"

/* Sweeps (I − αP)y = b once, in place. `state` comes from the `analyse` and `factor` of
 * perron_gauss_seidel_method. One pass. */
void perron_sweep_once(void *state, double alpha, perron_distribution b, double *y);

#endif
