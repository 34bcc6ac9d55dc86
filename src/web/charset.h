/* From a page's bytes to UTF-8, by the charset that it declares. */
#ifndef PERRON_WEB_CHARSET_H
#define PERRON_WEB_CHARSET_H

#include "web/buffer.h"

/* A name that iconv knows, or empty if nothing usable was declared. */
typedef struct perron_charset {
    char name[40];
} perron_charset;

/* From a label such as "latin1". */
perron_charset perron_charset_named(const char *label);

/* From a type such as "text/html; charset=latin1", which may be NULL. */
perron_charset perron_charset_of_type(const char *type);

/* From a byte order mark, which is then taken off the bytes. */
perron_charset perron_charset_of_mark(const char **bytes, size_t *size);

/* Adds the text to `utf8`, with U+FFFD for what is malformed. No charset means UTF-8. */
void perron_charset_decode(const perron_charset *charset, const char *bytes, size_t size,
                           perron_buffer *utf8);

#endif
