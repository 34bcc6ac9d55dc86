/* From a site's tables to a graph: first choose the nodes, then link them. Failures are left in the
 * site, and make pointer results NULL. */
#ifndef PERRON_WEB_SITE_GRAPH_H
#define PERRON_WEB_SITE_GRAPH_H

#include "web/database.h"

typedef struct perron_node_map {
    uint32_t count;
    uint32_t *id;    /* of each node */
    uint32_t limit;  /* perron_site_id_limit */
    uint32_t *place; /* for each id: its node + 1, or 0 if it has none */
} perron_node_map;

/* A map with no nodes yet. */
perron_node_map perron_node_map_new(perron_site *site);
void perron_node_map_add(perron_node_map *nodes, uint32_t id);
void perron_node_map_clear(perron_node_map *nodes);

/* `options` may be NULL. Unless `labels` is, each node's URL is added to it. */
perron_node_map perron_site_nodes(perron_site *site, const perron_site_options *options,
                                  perron_labels *labels);

/* The links among `nodes`. It takes over `labels`; that and `options` may be NULL. */
perron_graph *perron_site_link(perron_site *site, const perron_node_map *nodes,
                               perron_labels *labels, const perron_graph_options *options);

/* With α = 0.85. The caller frees the result. */
double *perron_site_pagerank(perron_site *site, const perron_graph *graph);

#endif
