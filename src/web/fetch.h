/* HTTP requests that run side by side, within limits of size and time. Redirects are reported and
 * not followed, since every request must pass the rules of politeness. */
#ifndef PERRON_WEB_FETCH_H
#define PERRON_WEB_FETCH_H

#include "perron/crawl.h"
#include "web/address.h"
#include "web/buffer.h"

typedef struct perron_fetcher perron_fetcher;

typedef struct perron_response {
    long code;
    perron_buffer type, location; /* the headers Content-Type and Location */
    double retry_after;           /* seconds, or 0 */
    bool nofollow;                /* by X-Robots-Tag */
    perron_buffer body;           /* of an HTML page, or the first part of a robots.txt */
    char problem[320];            /* why there is no whole answer, or empty */
} perron_response;

bool perron_response_is_html(const perron_response *response);
bool perron_response_redirects(const perron_response *response);

/* Writes the problem, as printf would, unless there is one already. */
void perron_response_fail(perron_response *response, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void perron_response_clear(perron_response *response);

/* `options` and `rule` must outlive the fetcher. Free it even on failure. */
perron_status perron_fetcher_new(const perron_crawl_options *options, perron_address_rule *rule,
                                 perron_fetcher **fetcher, perron_error *error);

/* Abandons the requests that are under way. */
void perron_fetcher_free(perron_fetcher *fetcher);

bool perron_fetcher_has_room(const perron_fetcher *fetcher);

/* Begins a request, which fills *response. It needs room. */
perron_status perron_fetch(perron_fetcher *fetcher, const char *url, bool robots,
                           perron_response *response, perron_error *error);

/* Does what can be done at once. *finished is a response that has just become complete, or NULL. */
perron_status perron_fetcher_work(perron_fetcher *fetcher, perron_response **finished,
                                  perron_error *error);

/* Sleeps until there is work, or for `seconds`. */
void perron_fetcher_wait(perron_fetcher *fetcher, double seconds);

#endif
