/* The order of the nodes when there is no search for components. */
#ifndef PERRON_AUTO_ORDER_H
#define PERRON_AUTO_ORDER_H

#include "core/team.h"
#include "solvers/auto/probe.h"

/* Lists the nodes that do not dangle, so that most links point forward. Returns how many. */
uint32_t auto_list_nodes(const perron_links *links, auto_character character, uint32_t *order);

/* Reorders that list for a graph that is numbered `as_found`. False if memory runs out. */
bool auto_gather_sites(const perron_links *links, perron_team *team, uint32_t *order,
                       uint32_t count);

/* Lists the nodes that link anywhere so that all links point forward, and counts them; or counts 0
 * if there is a cycle. `order` has room for all nodes. False if memory runs out. */
bool auto_sort_acyclic(const perron_links *links, uint32_t *order, uint32_t *count);

#endif
