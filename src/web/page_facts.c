#include "web/page_facts.h"

#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "web/link_cache.h"

static const char cache_name[] = "pagerank and words, " PERRON_BYTE_ORDER " doubles";

static void read_lengths(perron_site *site, perron_page_fact *facts, uint32_t limit) {
    sqlite3_stmt *rows = perron_sql(site, "SELECT id, words FROM pages", "");
    while (perron_sql_next(site, rows)) {
        facts[perron_sql_id(site, rows, 0, limit)].words = (double)perron_sql_number(site, rows, 1);
    }
}

static void compute(perron_site *site, perron_page_fact *facts, uint32_t limit, bool save) {
    read_lengths(site, facts, limit);
    perron_node_map nodes = perron_site_nodes(site, NULL, NULL);
    perron_graph *graph = perron_site_link(site, &nodes, NULL, NULL);
    double *scores = perron_site_pagerank(site, graph);
    for (uint32_t node = 0; scores && node < nodes.count; node++) {
        facts[nodes.id[node]].pagerank = scores[node];
    }
    if (scores && save) {
        perron_cache_write(site, cache_name, facts, limit * sizeof *facts);
        perron_link_cache_save(site, &nodes, graph);
    }
    free(scores);
    perron_graph_free(graph);
    perron_node_map_clear(&nodes);
}

perron_page_fact *perron_page_facts(perron_site *site, uint32_t limit, bool save) {
    perron_page_fact *facts = perron_site_need(site, perron_allocate_zeroed(limit, sizeof *facts));
    size_t size = 0;
    const void *cached = perron_cache_read(site, cache_name, &size);
    if (facts && cached && size == limit * sizeof *facts) {
        memcpy(facts, cached, size);
    } else if (facts) {
        compute(site, facts, limit, save);
    }
    if (site->status) {
        free(facts);
        return NULL;
    }
    return facts;
}
