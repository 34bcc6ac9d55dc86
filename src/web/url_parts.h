/* The pieces of a normalised URL, and the steps that work on them as plain text. */
#ifndef PERRON_WEB_URL_PARTS_H
#define PERRON_WEB_URL_PARTS_H

#include <stddef.h>

#include "perron/url.h"

/* Offsets in scheme://user@host:port/path?query. Each piece ends where the next begins, and takes
 * its punctuation with it. All are 0 for a URL with no "//". */
typedef struct perron_url_parts {
    size_t user, host, port, path, query;
} perron_url_parts;

perron_url_parts perron_url_split(const char *url);

/* Whether the scheme is http or https, and there is a host. */
bool perron_url_is_web(const char *url);

/* Applies options->unsafe_steps to a normalised URL. They never lengthen it. */
void perron_url_rewrite(perron_url *url, const perron_url_options *options);

/* Copies text[0..length), escaping what no URL may hold and the bytes in `also`. A "%" that begins
 * an escape stays, unless it is in `also`. False if the result is too long. */
bool perron_url_escape(const char *text, size_t length, const char *also, perron_url *escaped);

/* Decodes every escape, in place. */
void perron_url_unescape(char *text);

#endif
