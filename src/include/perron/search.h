/* Finds the pages of a site that hold some words, and ranks them. See docs/search.md. */
#ifndef PERRON_SEARCH_H
#define PERRON_SEARCH_H

#include "perron/site.h"

PERRON_BEGIN_DECLS

/* A query with more distinct words is refused. */
#define PERRON_MAX_QUERY_WORDS 64

typedef enum perron_search_order {
    PERRON_BY_BLEND,    /* text × boost */
    PERRON_BY_TEXT,     /* BM25 */
    PERRON_BY_PAGERANK, /* in the whole site */
    PERRON_BY_SUBGRAPH, /* PageRank on the links among the matching pages */
} perron_search_order;

/* The names of the values above, each at its value's index, ending in NULL. */
extern const char *const perron_search_order_names[];

typedef struct perron_query {
    const char *words; /* UTF-8; nothing in it is an operator */
    bool any;          /* a page needs one of the words, not all */
    perron_search_order order;
    uint32_t top; /* results to list; 0 means all */
} perron_query;

typedef struct perron_hit {
    uint32_t rank; /* from 1; ties share one */
    char *page, *title, *snippet;
    double score; /* by the query's order */
    double text, pagerank;
    double boost; /* between 1 and 1.25, growing with pagerank */
} perron_hit;

typedef struct perron_hits {
    perron_hit *hits;
    uint32_t count;
    uint32_t matches, pages; /* in the whole site */
} perron_hits;

/* Release the result with perron_hits_clear. */
perron_status perron_search(perron_site *site, const perron_query *query, perron_hits *hits,
                            perron_error *error);
void perron_hits_clear(perron_hits *hits);

PERRON_END_DECLS
#endif
