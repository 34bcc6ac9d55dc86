/* State reduction (see reduction.h) on a dense matrix: n³/3 operations and 12n² bytes. */
#ifndef PERRON_CORE_GTH_H
#define PERRON_CORE_GTH_H

#include "core/rates.h"

#define PERRON_GTH_MAX_STATES 3000 /* a few seconds */

/* Sets the chain's z. Every state must reach state 0. */
perron_status perron_gth(const perron_rates *chain, perron_error *error);

#endif
