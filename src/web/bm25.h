/* Which pages hold a query's words, and how well each one fits them. */
#ifndef PERRON_WEB_BM25_H
#define PERRON_WEB_BM25_H

#include "web/page_facts.h"

typedef struct perron_relevance {
    double score;
    uint32_t words; /* of the query that the page holds */
} perron_relevance;

/* The pages, and their mean length in words. */
typedef struct perron_corpus {
    uint32_t limit; /* perron_site_id_limit */
    const perron_page_fact *facts;
    uint32_t pages;
    double mean_words;
} perron_corpus;

/* `facts` may be NULL after a failure. */
perron_corpus perron_corpus_of(const perron_page_fact *facts, uint32_t limit);

/* One for each id. `words` are as perron_read_words gives them, and at most PERRON_MAX_QUERY_WORDS.
 * Without `any`, only the pages that hold them all are scored in full. The caller frees the result.
 */
perron_relevance *perron_bm25(perron_site *site, const perron_corpus *corpus,
                              const perron_labels *words, bool any);

#endif
