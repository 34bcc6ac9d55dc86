/* Refuses a set-up that would not fit, before it starts. */
#ifndef PERRON_SOLVERS_AFFORD_H
#define PERRON_SOLVERS_AFFORD_H

#include "perron/method.h"

/* Holds the estimates against the settings' max_bytes and max_seconds. `flops` are those of dense
 * matrix products. */
perron_status perron_afford(const perron_setup *setup, double bytes, double flops,
                            perron_error *error);

/* The same for the fill-reducing ordering, which a sparse factorisation needs for its estimate. */
perron_status perron_afford_ordering(const perron_setup *setup, perron_error *error);

#endif
