/* The last resort, for α so near 1 that sweeps get nowhere.
 *
 * Where a component all but falls apart, a sweep moves the slowest error by less than rounding
 * does, so extrapolation cannot see it. State reduction does not mind. */
#ifndef PERRON_AUTO_RESCUE_H
#define PERRON_AUTO_RESCUE_H

#include "perron/method.h"

/* Whether sweeps may fail on this equation, and it is small enough to try a rescue. */
bool auto_may_need_rescue(const perron_equation *equation);

/* Solves (I − αP)y = v. Leaves y as it was if that would make too many links. */
perron_status auto_rescue(const perron_equation *equation, double *y, perron_error *error);

#endif
