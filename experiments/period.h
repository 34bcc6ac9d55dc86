/* The period of a closed class: the greatest common divisor of the lengths of its cycles. */
#ifndef PERRON_EXPERIMENTS_PERIOD_H
#define PERRON_EXPERIMENTS_PERIOD_H

#include "core/chain.h"

/* Fills periods[0 … closed_count), in the order of chain->closed. A step through the chain's extra
 * state counts as one, as it is in P + u·dᵀ. */
perron_status perron_chain_periods(const perron_chain *chain, uint32_t *periods,
                                   perron_error *error);

#endif
