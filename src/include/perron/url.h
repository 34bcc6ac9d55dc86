/* Resolves and normalises URLs by RFC 3986, so that two spellings of one address become equal. */
#ifndef PERRON_URL_H
#define PERRON_URL_H

#include <stdbool.h>

#include "perron/status.h"

PERRON_BEGIN_DECLS

/* Longer URLs are refused. It counts bytes, after escaping. */
#define PERRON_MAX_URL 2048

/* Steps that are right on most sites, but may join pages that differ. They combine with |.
 * Crawl databases store these values. */
typedef enum perron_unsafe_step {
    PERRON_URL_DROP_TRACKING = 1,       /* utm_source, gclid and the like */
    PERRON_URL_SORT_QUERY = 2,          /* ?b=1&a=2 becomes ?a=2&b=1 */
    PERRON_URL_DROP_INDEX = 4,          /* /a/index.html becomes /a/ */
    PERRON_URL_DROP_TRAILING_SLASH = 8, /* /a/ becomes /a */
} perron_unsafe_step;

typedef struct perron_url {
    char text[PERRON_MAX_URL + 1];
} perron_url;

/* Zero gives the safe steps alone, on a URL that has a scheme. */
typedef struct perron_url_options {
    const char *base; /* the URL that a relative reference starts from */
    unsigned unsafe_steps;
    /* Called after each step, whether or not it changed anything. `step` is a constant. */
    void (*trace)(void *context, const char *step, const char *url);
    void *context;
} perron_url_options;

/* `reference` may be as a page spells it, with spaces and non-ASCII text. `options` may be NULL. */
perron_status perron_url_normalise(const char *reference, const perron_url_options *options,
                                   perron_url *url, perron_error *error);

PERRON_END_DECLS
#endif
