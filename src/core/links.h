/* What only the library does with the link matrix. */
#ifndef PERRON_CORE_LINKS_H
#define PERRON_CORE_LINKS_H

#include "core/machine.h"
#include "perron/links.h"

enum {
    PERRON_ROW_BATCH = 256,
    PERRON_ROW_KINDS = 24,      /* one for each length, and the last for all longer */
    PERRON_MOST_FETCHED = 8192, /* links whose cache lines would still be there when wanted */
};

/* perron_row_sum for each of `count` rows, up to a batch of them. */
void perron_sum_rows(const perron_links *links, const double *z, const uint32_t *rows,
                     uint32_t count, double *sums);

/* The same for `count` rows in order, from the `first`. */
void perron_sum_range(const perron_links *links, const double *z, uint32_t first, uint32_t count,
                      double *sums);

/* Asks early for what the rows from `begin` up to `end` will read of `values`, which has `size`
 * bytes for each node, if it outgrows the cache. A loop that does nothing else keeps many more
 * loads in flight than one that uses them. */
PERRON_KERNEL void perron_fetch_sources(const perron_links *links, const void *values, size_t size,
                                        uint32_t begin, uint32_t end) {
    if (links->nodes * size > PERRON_CACHED_BYTES &&
        links->start[end] - links->start[begin] <= PERRON_MOST_FETCHED) {
        for (uint64_t k = links->start[begin]; k < links->start[end]; k++) {
            __builtin_prefetch((const char *)values + links->source[k] * size);
        }
    }
}

/* A batch of rows by kind, kept by a solver that will make many passes: listing them again for each
 * would take as long as summing them. */
typedef struct perron_row_order {
    uint8_t list[PERRON_ROW_BATCH];
    uint16_t begin[PERRON_ROW_KINDS + 1];
} perron_row_order;

/* One for each batch, or NULL if memory runs out. The caller frees them. */
perron_row_order *perron_order_rows(const perron_links *links);

/* perron_sum_rows for the batch from row `first`, which is a multiple of the batch's size. */
void perron_sum_batch(const perron_links *links, const double *z, const perron_row_order *orders,
                      uint32_t first, double *sums);

/* The least node that links to i, or i itself if none does. */
static inline uint32_t perron_first_source(const perron_links *links, uint32_t i) {
    return links->start[i] < links->start[i + 1] ? links->source[links->start[i]] : i;
}

/* Whether the graph is mostly chains. */
static inline bool perron_hardly_branches(const perron_links *links) {
    return 2 * links->count < 3ULL * links->nodes;
}

/* The weight of the link from j to i, or 0 if there is none. */
double perron_weight_between(const perron_links *links, uint32_t j, uint32_t i);

/* Finds a link with no link back of the same weight. False if the matrix is symmetric. */
bool perron_find_one_way_link(const perron_links *links, uint32_t *from, uint32_t *to);

#endif
