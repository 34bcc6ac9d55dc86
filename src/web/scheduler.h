/* Decides when each URL may be fetched: after its robots.txt, one at a time to a host, and as far
 * apart as we and the host ask. Different hosts go side by side. */
#ifndef PERRON_WEB_SCHEDULER_H
#define PERRON_WEB_SCHEDULER_H

#include "perron/url.h"
#include "web/fetch.h"

typedef struct perron_scheduler perron_scheduler;

/* The wish to fetch one URL. The caller sets `url`, zeroes the rest, and keeps the visit in place
 * until it is done or the scheduler is freed. */
typedef struct perron_visit {
    perron_response response; /* first, so that a response leads back to its visit */
    perron_url url;
    bool done;
    bool forbidden; /* by robots.txt, so there is no response */

    /* The scheduler's own. */
    struct perron_host *host;
    struct perron_web_origin *origin;
    bool permitted;
    int retries;
} perron_visit;

/* `options` and `rule` must outlive the scheduler. Free it even on failure. */
perron_status perron_scheduler_new(const perron_crawl_options *options, perron_address_rule *rule,
                                   perron_scheduler **scheduler, perron_error *error);
void perron_scheduler_free(perron_scheduler *scheduler);

/* Takes the visit as far as it can go now. Offer visits again and again, the most urgent first. */
perron_status perron_scheduler_offer(perron_scheduler *scheduler, perron_visit *visit,
                                     perron_error *error);

/* Works on the requests under way. If none is complete, it may sleep for up to `nap` seconds. */
perron_status perron_scheduler_work(perron_scheduler *scheduler, double nap, perron_error *error);

#endif
