/* The links among a site's pages, as one array. A crawl ends by caching it, for searches that match
 * so many pages that a query for the links of each would be slow. */
#ifndef PERRON_WEB_LINK_CACHE_H
#define PERRON_WEB_LINK_CACHE_H

#include "web/site_graph.h"

/* `graph` is what perron_site_link makes of `pages`. */
void perron_link_cache_save(perron_site *site, const perron_node_map *pages,
                            const perron_graph *graph);

/* As perron_site_link, for some of the pages, and from the cache where that is quicker. */
perron_graph *perron_site_subgraph(perron_site *site, const perron_node_map *nodes);

#endif
