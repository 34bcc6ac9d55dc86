/* The array has each page's id, marked, and then the ids of the pages that link to it. */
#include "web/link_cache.h"

#include <stdlib.h>
#include <string.h>

#include "perron/links.h"
#include "perron/method.h"

#define TARGET_MARK 0x80000000U
#define LONGEST_CACHE 900000000 /* bytes: SQLite's limit for a row is a billion */
#define FEW 32                  /* queries are quicker for less than one id in this many */

static const char cache_name[] = "links, " PERRON_BYTE_ORDER " ids";

void perron_link_cache_save(perron_site *site, const perron_node_map *pages,
                            const perron_graph *graph) {
    const perron_links *links = perron_graph_links(graph);
    size_t count = links->nodes + links->count;
    if (count * sizeof(uint32_t) > LONGEST_CACHE) {
        return;
    }
    uint32_t *ids = perron_site_need(site, perron_allocate(count, sizeof *ids));
    uint32_t *next = ids;
    for (uint32_t node = 0; ids && node < links->nodes; node++) {
        *next++ = pages->id[node] | TARGET_MARK;
        for (uint64_t k = links->start[node]; k < links->start[node + 1]; k++) {
            *next++ = pages->id[links->source[k]];
        }
    }
    perron_cache_write(site, cache_name, ids, count * sizeof *ids);
    free(ids);
}

static perron_graph *link_from(perron_site *site, const perron_node_map *nodes, const char *bytes,
                               size_t count) {
    uint32_t *source = perron_site_need(site, perron_allocate(count, sizeof *source));
    uint32_t *target = perron_site_need(site, perron_allocate(count, sizeof *target));
    perron_edges edges = {nodes->count, 0, source, target};
    uint32_t to = 0;
    for (size_t k = 0; source && target && k < count; k++) {
        uint32_t entry = 0;
        memcpy(&entry, bytes + k * sizeof entry, sizeof entry);
        uint32_t id = entry & ~TARGET_MARK;
        if (id >= nodes->limit) {
            perron_site_damaged(site);
            break;
        }
        uint32_t place = nodes->place[id];
        to = entry == id ? to : place;
        source[edges.count] = place - 1;
        target[edges.count] = to - 1;
        edges.count += (entry == id) & (place > 0) & (to > 0);
    }
    perron_graph *graph = NULL;
    if (!site->status) {
        site->status = perron_graph_new(&edges, NULL, NULL, &graph, &site->error);
    }
    free(source);
    free(target);
    return graph;
}

perron_graph *perron_site_subgraph(perron_site *site, const perron_node_map *nodes) {
    size_t size = 0;
    const char *bytes =
        nodes->count < nodes->limit / FEW ? NULL : perron_cache_read(site, cache_name, &size);
    return bytes ? link_from(site, nodes, bytes, size / sizeof(uint32_t))
                 : perron_site_link(site, nodes, NULL, NULL);
}
