/* The passage of a page that a search shows. */
#ifndef PERRON_WEB_SNIPPET_H
#define PERRON_WEB_SNIPPET_H

#include "web/database.h"

/* The first short passage that holds the most of `words`, of which there are at most
 * PERRON_MAX_QUERY_WORDS. The caller frees it. */
char *perron_snippet(perron_site *site, const char *text, const perron_labels *words);

#endif
