/* A piece of text that belongs to someone else, and need not end in NUL. */
#ifndef PERRON_IO_SPAN_H
#define PERRON_IO_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct perron_span {
    const char *text;
    size_t length;
} perron_span;

/* The arguments for "%.*s", cut short enough for a message. */
#define PERRON_SHOWN(span) (int)((span).length < 80 ? (span).length : 80), (span).text

static inline perron_span perron_span_of(const char *text) {
    return (perron_span){text, strlen(text)};
}

static inline perron_span perron_span_from(perron_span span, size_t start) {
    return (perron_span){span.text + start, span.length - start};
}

static inline bool perron_span_equal(perron_span a, perron_span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool perron_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool perron_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* These ignore the case of ASCII letters, in any locale. */
bool perron_span_alike(perron_span a, perron_span b);
bool perron_span_among(perron_span span, const char *const *words); /* they end in NULL */

static inline bool perron_span_is(perron_span span, const char *word) {
    return perron_span_alike(span, perron_span_of(word));
}

static inline bool perron_span_begins(perron_span span, const char *prefix) {
    size_t length = strlen(prefix);
    return span.length >= length && perron_span_is((perron_span){span.text, length}, prefix);
}

static inline bool perron_span_ends(perron_span span, const char *suffix) {
    size_t length = strlen(suffix);
    return span.length >= length &&
           perron_span_is(perron_span_from(span, span.length - length), suffix);
}

bool perron_span_holds(perron_span span, const char *text);

bool perron_quotes_pair_up(perron_span span);

/* The length of the part before any of these characters. */
size_t perron_span_until(perron_span span, const char *stops);

/* Without blanks, no-break spaces or byte-order marks at either end. */
perron_span perron_span_trim(perron_span span);

#endif
