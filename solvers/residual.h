/* The residual of (I − αP)y = v, for the methods that solve that system. */
#ifndef PERRON_SOLVERS_RESIDUAL_H
#define PERRON_SOLVERS_RESIDUAL_H

#include "perron/method.h"

/* r = v − (I − αP)y. One pass. */
static inline void perron_system_residual(const perron_equation *equation, const double *y,
                                          double *r) {
    perron_apply_system(equation, y, r);
    perron_distribution v = equation->teleport;
    perron_combine(equation, v.values ? 1 : v.uniform, v.values, -1, r, r);
}

#endif
