/* What a search needs to know of every page. A crawl ends by caching it, as arrays that load in a
 * millisecond; after a broken crawl, it is computed afresh. */
#ifndef PERRON_WEB_PAGE_FACTS_H
#define PERRON_WEB_PAGE_FACTS_H

#include "web/database.h"

typedef struct perron_page_fact {
    double pagerank; /* 0 for a URL that is not a page */
    double words;    /* in the title and the text */
} perron_page_fact;

/* One for each id below `limit`, which is perron_site_id_limit. The caller frees the result, which
 * is NULL after a failure. With `save`, what had to be computed is cached, and so are the links. */
perron_page_fact *perron_page_facts(perron_site *site, uint32_t limit, bool save);

#endif
