/* Cheap looks at a graph, which decide what set-up is worth its cost. A wrong guess costs time,
 * never accuracy. */
#ifndef PERRON_AUTO_PROBE_H
#define PERRON_AUTO_PROBE_H

#include "core/random.h"
#include "perron/method.h"

/* One of the nodes that link to i, or i itself if there are none. */
static inline uint32_t auto_random_source(const perron_links *links, uint32_t i,
                                          perron_random *random) {
    uint32_t length = (uint32_t)(links->start[i + 1] - links->start[i]);
    return length ? links->source[links->start[i] + perron_random_below(random, length)] : i;
}

typedef enum auto_flow {
    AUTO_BOTH_WAYS,
    AUTO_UP, /* every link that matters points to a higher number, so there are no cycles */
    AUTO_DOWN,
} auto_flow;

typedef struct auto_character {
    auto_flow flow;
    bool mixes_fast;    /* sweeps converge in few passes, whatever α is */
    bool looks_acyclic; /* though not in the order of the numbers */
    bool stays_near;    /* most nodes are linked from nearby ones, as in a crawl sorted by URL */
    bool as_found;      /* they are so only once order.c has gathered a breadth-first crawl */
} auto_character;

auto_character auto_probe(const perron_links *links);

/* False if nearly all flow runs from a higher number to a lower, so that a sweep should too. */
bool auto_links_point_forward(const perron_links *links);

/* Whether a search for components would wait on main memory at most steps. */
bool auto_search_misses_cache(const perron_links *links);

/* Whether a sample of rows finds y to be a multiple of the answer already, to a relative
 * `tolerance`. So it is for the uniform start on a regular graph, and for some warm starts. */
bool auto_looks_solved(const perron_equation *equation, const double *y, double tolerance);

#endif
