/* Writes the entries of a window that has been arranged. */
#ifndef PERRON_AUTO_WRITE_H
#define PERRON_AUTO_WRITE_H

#include "solvers/auto/arrange.h"

/* `slot` gives each node's. It also marks the rows that are fed, or have a self-loop. */
void auto_write_window(const auto_plan *plan, const auto_window *window, const auto_slices *slices,
                       const uint32_t *slot, const auto_commons *commons);

#endif
