/* The one error bound: for α < 1 and any x, ‖x − x*‖₁ ≤ ‖r‖₁ ÷ (1 − α), where
 * r = α(Px + u·dᵀx) + (1 − α)v − x. */
#ifndef PERRON_CORE_BOUND_H
#define PERRON_CORE_BOUND_H

#include "perron/method.h"

typedef struct perron_bound {
    double residual;  /* ‖r‖₁ as computed */
    double allowance; /* by how much rounding may have made that too small */
    double error;     /* the bound; infinite at α = 1 */
} perron_bound;

/* x must not be negative. Stores r in `residuals`, unless that is NULL. One pass. */
perron_bound perron_prove(const perron_equation *equation, const double *x, double *residuals);

#endif
