#include "web/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

char *perron_buffer_room(perron_buffer *buffer, size_t more) {
    char *grown = perron_grow(buffer->bytes, &buffer->capacity, buffer->length + more + 1, 1);
    if (!grown) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes = grown;
    return grown + buffer->length;
}

void perron_buffer_add(perron_buffer *buffer, const char *bytes, size_t length) {
    char *end = perron_buffer_room(buffer, length);
    if (end) {
        memcpy(end, bytes, length);
        end[length] = '\0';
        buffer->length += length;
    }
}

/* The bytes in the blank or control code at `text`, or 0. U+0080 to U+00A0 take two. Private codes
 * from U+100000 count as blanks too, because iconv passes those beyond Unicode's end as valid. */
static size_t blank_length(const unsigned char *text, size_t left) {
    if (text[0] == 0xC2 && left > 1 && text[1] <= 0xA0) {
        return 2;
    }
    size_t length = text[0] <= ' ' || text[0] == 0x7F || text[0] >= 0xF4;
    while (text[0] >= 0xF4 && length < left && (text[length] & 0xC0) == 0x80) {
        length++;
    }
    return length;
}

void perron_buffer_add_words(perron_buffer *buffer, const char *text, size_t length) {
    char *end = perron_buffer_room(buffer, length);
    if (!end) {
        return;
    }
    for (size_t at = 0; at < length;) {
        size_t blank = blank_length((const unsigned char *)text + at, length - at);
        if (!blank) {
            *end++ = text[at++];
        } else if (end > buffer->bytes && end[-1] != ' ') {
            *end++ = ' ';
        }
        at += blank;
    }
    *end = '\0';
    buffer->length = (size_t)(end - buffer->bytes);
}

const char *perron_buffer_text(const perron_buffer *buffer) {
    return buffer->length ? buffer->bytes : "";
}

void perron_buffer_clear(perron_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (perron_buffer){0};
}
