/* Puts the weights of a graph's rows into the form that solvers want. */
#ifndef PERRON_CORE_WEIGHTS_H
#define PERRON_CORE_WEIGHTS_H

#include "core/rows.h"

/* Where some are huge or tiny, scales the weights out of each node by a power of 2, which leaves P
 * as it is. `largest` is scratch space: a zero for each node. */
void perron_tame_weights(perron_rows *rows, const perron_graph_info *info, double *largest);

/* Gives every entry the weight 1. False if memory ran out. */
bool perron_weigh_equally(perron_rows *rows, uint32_t nodes);

/* Weights that are all 1 say nothing, and would slow every pass. */
void perron_drop_unit_weights(perron_rows *rows, uint32_t nodes);

#endif
