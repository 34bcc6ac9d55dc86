/* The one error bound: for α < 1 and any x, ‖x − x*‖₁ ≤ ‖r‖₁ ÷ (1 − α), where
 * r = α(Px + u·dᵀx) + (1 − α)v − x. */
#ifndef PERRON_CORE_BOUND_H
#define PERRON_CORE_BOUND_H

#include "core/operator.h"

typedef struct perron_bound {
    double residual;  /* ‖r‖₁ as computed */
    double allowance; /* by how much rounding may have made that too small */
    double error;     /* the bound; infinite at α = 1 */
} perron_bound;

/* x must not be negative. Stores r in `residuals`, unless that is NULL. One pass. */
perron_bound perron_prove(const perron_equation *equation, const double *x, double *residuals);

/* Why the bound no longer falls, given the residual that the tolerance asks for. A constant. */
const char *perron_why_stalled(perron_bound bound, double wanted);

/* perron_prove in two steps, for rows that are in parts on several processes. */
typedef struct perron_evidence {
    double alpha;
    uint32_t nodes;
    bool weighted;
    bool in_parts; /* each sum over nodes is a compensated sum of the parts' own sums */
    perron_mass mass;
    perron_totals totals;
} perron_evidence;

/* The totals of the equation's rows, after perron_spread. `mass` is that of the whole of x. */
perron_totals perron_residual_totals(const perron_equation *equation, const double *x,
                                     perron_mass mass, double *residuals);
perron_bound perron_bound_from(const perron_evidence *found);

#endif
