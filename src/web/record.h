/* Writes what a crawl finds. A URL's fate, its page and its links go into one transaction, so the
 * database always holds the beginning of an unbroken crawl. */
#ifndef PERRON_WEB_RECORD_H
#define PERRON_WEB_RECORD_H

#include "perron/crawl.h"
#include "web/database.h"
#include "web/page.h"

typedef enum perron_url_state {
    PERRON_URL_QUEUED,
    PERRON_URL_PAGE,
    PERRON_URL_REDIRECT,
    PERRON_URL_FAILED,
    PERRON_URL_SKIPPED,
    PERRON_URL_OUTSIDE,
    PERRON_URL_STATES,
} perron_url_state;

typedef struct perron_record {
    perron_site *site;
    const perron_crawl_options *options;
    uint64_t counts[PERRON_URL_STATES];
    uint32_t urls; /* the last id */
    bool unsaved;
    double next_save; /* by perron_seconds */
    bool cancelled;
} perron_record;

/* `site` has a transaction open, and keeps one open until perron_record_finish. */
perron_record perron_record_start(perron_site *site, const perron_crawl_options *options);

/* The id of a URL, or 0. */
uint32_t perron_record_find(perron_record *record, const char *url);

/* The id of a URL, which is added in `state` if it is new. `request` may be NULL. */
uint32_t perron_record_url(perron_record *record, const char *url, const char *request,
                           perron_url_state state);

bool perron_record_is_queued(perron_record *record, uint32_t id);

/* Takes a URL off the queue, and reports it. `problem` may be NULL. */
void perron_record_fate(perron_record *record, uint32_t id, const char *url, perron_url_state state,
                        const char *problem);

/* The id of a link's target, or 0 to leave the link out. */
typedef uint32_t perron_link_finder(void *context, const char *reference);

/* Records a page and its links, and takes it off the queue. */
void perron_record_page(perron_record *record, uint32_t id, const char *url,
                        const perron_page *page, perron_link_finder *find, void *context);

/* Whether a page was read. If not, that is recorded as the page's failure, or the crawl's. */
bool perron_record_check_reading(perron_record *record, uint32_t id, const char *url,
                                 perron_status status, const perron_error *error);

/* Commits if it is time to. False once the crawl must stop, through failure or cancellation. */
bool perron_record_go_on(perron_record *record);

/* Fills the cache and commits. `counts` may be NULL. */
perron_status perron_record_finish(perron_record *record, perron_crawl_counts *counts,
                                   perron_error *error);

#endif
