#include "io/span.h"

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool perron_span_alike(perron_span a, perron_span b) {
    size_t k = 0;
    while (a.length == b.length && k < a.length && lower(a.text[k]) == lower(b.text[k])) {
        k++;
    }
    return a.length == b.length && k == a.length;
}

bool perron_span_among(perron_span span, const char *const *words) {
    while (*words && !perron_span_is(span, *words)) {
        words++;
    }
    return *words != NULL;
}

bool perron_span_holds(perron_span span, const char *text) {
    return memmem(span.text, span.length, text, strlen(text)) != NULL;
}

size_t perron_span_until(perron_span span, const char *stops) {
    for (; *stops; stops++) {
        const char *found = memchr(span.text, *stops, span.length);
        span.length = found ? (size_t)(found - span.text) : span.length;
    }
    return span.length;
}

/* The length of the padding character at one end of the span, or 0. */
static inline size_t padding(perron_span span, bool at_end) {
    if (span.length == 0) {
        return 0;
    }
    char outermost = span.text[at_end ? span.length - 1 : 0];
    if ((unsigned char)outermost < 0x80) {
        return perron_is_blank(outermost);
    }
    static const char *const invisible[] = {"\u00a0", "\ufeff"};
    for (size_t k = 0; k < 2; k++) {
        size_t length = strlen(invisible[k]);
        if (span.length >= length &&
            memcmp(span.text + (at_end ? span.length - length : 0), invisible[k], length) == 0) {
            return length;
        }
    }
    return 0;
}

perron_span perron_span_trim(perron_span span) {
    for (size_t length = 0; (length = padding(span, false));) {
        span = perron_span_from(span, length);
    }
    for (size_t length = 0; (length = padding(span, true));) {
        span.length -= length;
    }
    return span;
}

bool perron_quotes_pair_up(perron_span span) {
    bool open = false;
    for (size_t k = 0; k < span.length; k++) {
        open ^= span.text[k] == '"';
    }
    return !open;
}
