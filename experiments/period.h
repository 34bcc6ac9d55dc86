/* The period of a closed class: the greatest common divisor of the lengths of its cycles. */
#ifndef PERRON_EXPERIMENTS_PERIOD_H
#define PERRON_EXPERIMENTS_PERIOD_H

#include "core/chain.h"

/* One for each closed class, which the caller frees; NULL if memory runs out. A step through the
 * chain's extra state counts as one, as it is in P + u·dᵀ. */
uint32_t *perron_chain_periods(const perron_chain *chain);

#endif
