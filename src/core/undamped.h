/* α = 1, for every solver. */
#ifndef PERRON_CORE_UNDAMPED_H
#define PERRON_CORE_UNDAMPED_H

#include "perron/method.h"

/* Runs `monitor` to its end from `start`, or fails if there is more than one answer. */
perron_status perron_solve_undamped(const perron_graph *graph, const double *start,
                                    perron_monitor *monitor, perron_error *error);

#endif
