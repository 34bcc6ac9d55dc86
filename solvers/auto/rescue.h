/* The last resort, for α so near 1 that sweeps get nowhere.
 *
 * Where a component all but falls apart, a sweep moves the slowest error by less than rounding
 * does, so extrapolation cannot see it. The methods for α = 1 do not mind. */
#ifndef PERRON_AUTO_RESCUE_H
#define PERRON_AUTO_RESCUE_H

#include "perron/method.h"

/* Whether sweeps may fail on this equation, and it is small enough to try a rescue. */
bool auto_may_need_rescue(const perron_equation *equation);

/* Solves (I − αP)y = v, as well as a bounded effort allows. */
perron_status auto_rescue(const perron_equation *equation, perron_monitor *monitor, double *y,
                          perron_error *error);

#endif
