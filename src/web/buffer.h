/* Growing text. A failed allocation is remembered, so that a writer checks once, at the end. */
#ifndef PERRON_WEB_BUFFER_H
#define PERRON_WEB_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct perron_buffer {
    char *bytes; /* NULL, or ending in a zero byte */
    size_t length, capacity;
    bool failed;
} perron_buffer;

/* Makes room for `more` bytes and a zero, and returns where they go; NULL on failure. */
char *perron_buffer_room(perron_buffer *buffer, size_t more);

void perron_buffer_add(perron_buffer *buffer, const char *bytes, size_t length);

/* Adds UTF-8, with one space for each run of blanks and control codes, and none at the start. */
void perron_buffer_add_words(perron_buffer *buffer, const char *text, size_t length);

/* Never NULL. */
const char *perron_buffer_text(const perron_buffer *buffer);

void perron_buffer_clear(perron_buffer *buffer);

#endif
