/* Whether a list of edges can become a graph. */
#ifndef PERRON_CORE_EDGE_CHECK_H
#define PERRON_CORE_EDGE_CHECK_H

#include "core/team.h"
#include "perron/graph.h"

/* Checks the size, the ends and the weights, and counts the self-loops on the way. */
perron_status perron_check_edges(const perron_edges *edges, const perron_labels *labels,
                                 perron_team *team, uint64_t *loops, perron_error *error);

#endif
