/* Multilevel aggregation, for a chain that state reduction would fill with links.
 *
 * Sweeps settle the scores within a well-linked part, but hardly move any between parts that are
 * joined weakly, and the residual does not show it. So each state is grouped with the neighbour
 * that it shares its heaviest flow with. The groups form a smaller chain, whose answer says how
 * much to scale each by, and which is treated in the same way. A part is never grouped across a
 * weak link until it has become one state, and at that level its share is put right. */
#ifndef PERRON_CORE_AGGREGATION_H
#define PERRON_CORE_AGGREGATION_H

#include "core/rates.h"

typedef struct perron_aggregation_cycle {
    double most_links; /* set by the caller: how many the cycle may touch */
    double links;      /* how many it did */
    double change;     /* the greatest relative change in a ratio of two scores, up to 1 */
} perron_aggregation_cycle;

/* Improves the z of a chain in which each state reaches all others, by one cycle down the levels
 * and up again. A cycle that is cut short reports a change of 1. */
perron_status perron_aggregate(const perron_rates *chain, perron_aggregation_cycle *cycle,
                               perron_error *error);

#endif
