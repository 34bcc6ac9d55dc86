#include "web/page_facts.h"

#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "web/site_graph.h"

/* A machine of the other byte order finds no entry under its name, and computes its own. */
static const char *const cache_name = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
                                          ? "pagerank and words, little-endian doubles"
                                          : "pagerank and words, big-endian doubles";

static void read_lengths(perron_site *site, perron_page_fact *facts, uint32_t limit) {
    sqlite3_stmt *rows = perron_sql(site, "SELECT id, words FROM pages", "");
    while (perron_sql_next(site, rows)) {
        facts[perron_sql_id(site, rows, 0, limit)].words = (double)perron_sql_number(site, rows, 1);
    }
}

static void rank_pages(perron_site *site, perron_page_fact *facts) {
    perron_node_map nodes = perron_site_nodes(site, NULL, NULL);
    perron_graph *graph = perron_site_link(site, &nodes, NULL, NULL);
    double *scores = perron_site_pagerank(site, graph);
    for (uint32_t node = 0; scores && node < nodes.count; node++) {
        facts[nodes.id[node]].pagerank = scores[node];
    }
    free(scores);
    perron_graph_free(graph);
    perron_node_map_clear(&nodes);
}

static bool load(perron_site *site, perron_page_fact *facts, uint32_t limit) {
    sqlite3_stmt *row = perron_sql(site, "SELECT value FROM cache WHERE name = ?", "t", cache_name);
    size_t size = 0;
    const void *bytes = perron_sql_next(site, row) ? perron_sql_bytes(site, row, 0, &size) : NULL;
    if (!bytes || size != limit * sizeof *facts) {
        return false;
    }
    memcpy(facts, bytes, size);
    return true;
}

perron_page_fact *perron_page_facts(perron_site *site, uint32_t limit) {
    perron_page_fact *facts = perron_site_need(site, perron_allocate_zeroed(limit, sizeof *facts));
    if (facts && !load(site, facts, limit)) {
        read_lengths(site, facts, limit);
        rank_pages(site, facts);
    }
    if (site->status) {
        free(facts);
        return NULL;
    }
    return facts;
}

void perron_page_facts_save(perron_site *site) {
    if (perron_sql_run(site, "SELECT 1 FROM cache WHERE name = ?", "t", cache_name)) {
        return;
    }
    uint32_t limit = perron_site_id_limit(site);
    perron_page_fact *facts = perron_page_facts(site, limit);
    perron_sql_run(site, "INSERT INTO cache VALUES (?, ?)", "tb", cache_name, facts,
                   limit * sizeof *facts);
    free(facts);
}
