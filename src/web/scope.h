/* Which URLs a crawl may ask for. All URLs here are normalised. */
#ifndef PERRON_WEB_SCOPE_H
#define PERRON_WEB_SCOPE_H

#include "perron/crawl.h"

/* Whether it is http or https, with no user name or password. */
bool perron_is_fetchable(const char *url);

/* `first` is the crawl's first page. */
bool perron_in_scope(const perron_crawl_options *options, const char *first, const char *url);

#endif
