/* Opens whatever a user names: a file, a crawl database, a folder of pages or example:NAME. */
#ifndef PERRON_OPEN_H
#define PERRON_OPEN_H

#include "perron/read.h"
#include "perron/site.h"

PERRON_BEGIN_DECLS

/* `name` may also be "-" for standard input. Both kinds of options, and `summary`, may be NULL.
 * The caller owns *graph. */
perron_status perron_open_graph(const char *name, const perron_read_options *options,
                                const perron_site_options *site_options, perron_graph **graph,
                                perron_summary *summary, perron_error *error);

/* As perron_site_open, but it also takes an example that has text. */
perron_status perron_open_site(const char *name, perron_site **site, perron_error *error);

PERRON_END_DECLS
#endif
