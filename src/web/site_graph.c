#include "web/site_graph.h"

#include <stdlib.h>
#include <string.h>

#include "core/edge_list.h"
#include "perron/crawl.h"
#include "perron/method.h"
#include "perron/solvers.h"
#include "web/groups.h"

static uint32_t *new_ids(perron_site *site, uint32_t count) {
    return perron_site_need(site, perron_allocate_zeroed(count, sizeof(uint32_t)));
}

perron_node_map perron_node_map_new(perron_site *site) {
    uint32_t limit = perron_site_id_limit(site);
    return (perron_node_map){
        .limit = limit, .id = new_ids(site, limit), .place = new_ids(site, limit)};
}

void perron_node_map_add(perron_node_map *nodes, uint32_t id) {
    if (!nodes->place[id]) {
        nodes->id[nodes->count] = id;
        nodes->place[id] = ++nodes->count;
    }
}

void perron_node_map_clear(perron_node_map *nodes) {
    free(nodes->id);
    free(nodes->place);
    *nodes = (perron_node_map){0};
}

perron_node_map perron_site_nodes(perron_site *site, const perron_site_options *options,
                                  perron_labels *labels) {
    perron_site_options chosen = options ? *options : (perron_site_options){0};
    perron_node_map nodes = perron_node_map_new(site);
    perron_membership *groups = chosen.merge_duplicates
                                    ? perron_group_pages(site, nodes.limit, PERRON_NEAR_DUPLICATE)
                                    : NULL;
    sqlite3_stmt *rows =
        perron_sql(site,
                   "SELECT id, url FROM urls WHERE state = 'page' OR (? AND state != 'redirect')"
                   " ORDER BY id",
                   "i", (uint32_t)chosen.keep_unfetched);
    while (perron_sql_next(site, rows)) {
        uint32_t id = perron_sql_id(site, rows, 0, nodes.limit);
        if (groups && groups[id].leader) {
            nodes.place[id] = nodes.place[groups[id].leader];
            continue;
        }
        perron_node_map_add(&nodes, id);
        const char *url = perron_sql_text(site, rows, 1);
        if (labels && perron_labels_append(labels, url, strlen(url), NULL)) {
            perron_site_need(site, NULL);
        }
    }
    free(groups);
    return nodes;
}

/* For each id, the one that it redirects to, or 0. */
static uint32_t *read_redirects(perron_site *site, uint32_t limit) {
    uint32_t *next = new_ids(site, limit);
    sqlite3_stmt *rows = perron_sql(site, "SELECT source, target FROM redirects", "");
    while (next && perron_sql_next(site, rows)) {
        next[perron_sql_id(site, rows, 0, limit)] = perron_sql_id(site, rows, 1, limit);
    }
    return next;
}

static void add_links_of(perron_site *site, uint32_t source, const perron_node_map *nodes,
                         const uint32_t *redirect, perron_edge_list *edges) {
    sqlite3_stmt *rows =
        perron_sql(site, "SELECT target, count FROM links WHERE source = ?", "i", source);
    while (perron_sql_next(site, rows)) {
        uint32_t target = perron_sql_id(site, rows, 0, nodes->limit);
        for (int hop = 0; hop < PERRON_MAX_REDIRECTS && redirect[target]; hop++) {
            target = redirect[target];
        }
        uint32_t from = nodes->place[source];
        uint32_t to = nodes->place[target];
        /* A link between two merged pages does not become a self-loop. */
        if (to && (to != from || target == source)) {
            perron_edge_list_add(edges, from - 1, to - 1,
                                 perron_sql_id(site, rows, 1, PERRON_MAX_PAGE_BYTES));
        }
    }
}

perron_graph *perron_site_link(perron_site *site, const perron_node_map *nodes,
                               perron_labels *labels, const perron_graph_options *options) {
    perron_edge_list edges = {.options = options};
    uint32_t *redirect = read_redirects(site, nodes->limit);
    for (uint32_t id = 1; redirect && id < nodes->limit && !site->status; id++) {
        if (nodes->place[id]) {
            add_links_of(site, id, nodes, redirect, &edges);
        }
    }
    free(redirect);
    perron_graph *graph = NULL;
    if (!site->status && nodes->count == 0) {
        site->status = PERRON_FAIL(&site->error, PERRON_BAD_INPUT,
                                   "%s holds no pages yet: run its crawl again", site->name);
    }
    if (site->status) {
        perron_labels_free(labels);
    } else {
        site->status = perron_edge_list_graph(&edges, nodes->count, labels, &graph, &site->error);
    }
    perron_edge_list_clear(&edges);
    return graph;
}

double *perron_site_pagerank(perron_site *site, const perron_graph *graph) {
    if (!graph) {
        return NULL;
    }
    perron_error error;
    double *scores =
        perron_site_need(site, perron_allocate(perron_graph_nodes(graph), sizeof *scores));
    double alpha = perron_default_problem().alpha;
    if (scores &&
        !perron_site_check(site, perron_pagerank(graph, alpha, scores, NULL, &error), &error)) {
        free(scores);
        return NULL;
    }
    return scores;
}

perron_status perron_site_graph(perron_site *site, const perron_site_options *options,
                                const perron_graph_options *graph_options, perron_graph **graph,
                                perron_error *error) {
    perron_labels *labels = NULL;
    site->status = perron_labels_text(&labels, &site->error);
    perron_site_begin(site);
    perron_node_map nodes = perron_site_nodes(site, options, labels);
    *graph = perron_site_link(site, &nodes, labels, graph_options);
    perron_node_map_clear(&nodes);
    perron_status status = perron_site_end(site, error);
    if (status) {
        perron_graph_free(*graph);
        *graph = NULL;
    }
    return status;
}
