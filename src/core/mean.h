/* A last resort for a run that rounding has stalled.
 *
 * On a periodic graph, rounding errors travel round the cycle and add up to ε ÷ (1 − α). The scores
 * are then right, but the residual is as large as their error, so the bound is 1 ÷ (1 − α) times
 * too large. The mean of x, Gx, …, Gᵏ⁻¹x has the residual (Gᵏx − x) ÷ k, whatever the period. */
#ifndef PERRON_CORE_MEAN_H
#define PERRON_CORE_MEAN_H

#include "perron/method.h"

/* If the monitor's run ended in that way, replaces its scores with such a mean. */
perron_status perron_mend_by_mean(perron_monitor *monitor, perron_error *error);

#endif
