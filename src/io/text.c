#include "io/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "core/memory.h"
#include "perron/read.h"

enum {
    FIRST_BLOCK = 1 << 10,
    BLOCK = 1 << 19, /* stays in the cache between reading and parsing */
    MOST_HELD = 4 * PERRON_MAX_LINE,
};

void perron_make_printable(char *message) {
    while (*message) {
        utf8proc_int32_t letter = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)message,
                                                   (utf8proc_ssize_t)strnlen(message, 4), &letter);
        if (length < 0 || utf8proc_category(letter) == UTF8PROC_CATEGORY_CC) {
            *message = *message == '\t' || *message == '\n' ? ' ' : '?';
            length = 1;
        }
        message += length;
    }
}

void perron_text_fail(perron_text_window *text, perron_status status, const char *format, ...) {
    if (text->status) {
        return;
    }
    text->status = status;
    perron_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    if (text->blamed && status != PERRON_NO_MEMORY) {
        perron_error_set(text->error, "%s, line %" PRIu64 ": %s", text->name, text->blamed,
                         cause.message);
    } else {
        perron_error_set(text->error, "%s: %s", text->name, cause.message);
    }
}

bool perron_text_open(perron_text_window *text, const perron_origin *origin, const char *name,
                      perron_error *error) {
    *text = (perron_text_window){
        .name = strcmp(name, "-") ? name : "standard input", .error = error, .block = FIRST_BLOCK};
    return perron_text_check(text, perron_bytes_open(origin, &text->bytes, &text->scratch));
}

perron_status perron_text_close(perron_text_window *text) {
    if (text->status == PERRON_BAD_INPUT && text->bytes) {
        perron_bytes_blame_archive(text->bytes, text->name, text->error);
    }
    if (text->status && text->error) {
        perron_make_printable(text->error->message);
    }
    perron_bytes_close(text->bytes);
    free(text->window);
    return text->status;
}

static void blame_line_at(perron_text_window *text, size_t at) {
    text->blamed = text->place.line + 1;
    for (size_t k = text->place.at; k < at; k++) {
        text->blamed += text->window[k] == '\n';
    }
}

static bool make_room(perron_text_window *text) {
    text->block = text->block < BLOCK ? 2 * text->block : BLOCK;
    size_t at = text->place.at;
    if (!text->holding && at) {
        memmove(text->window, text->window + at, text->end - at);
        text->whole = text->whole > at ? text->whole - at : 0;
        text->end -= at;
        text->place.at = 0;
    }
    if (text->end > MOST_HELD) {
        return PERRON_REFUSE(text, "the first %d MiB hold next to no data", MOST_HELD >> 20);
    }
    char *grown = perron_grow(text->window, &text->capacity,
                              text->end + text->block + 1 + PERRON_TEXT_SLACK, sizeof(char));
    text->window = grown ? grown : text->window;
    return grown || PERRON_EXHAUSTED(text);
}

/* Old Macs end lines with CR alone. The last byte is only looked at. */
static void replace_lone_returns(char *bytes, size_t length) {
    if (!memchr(bytes, '\r', length)) {
        return;
    }
    for (size_t k = 0; k + 1 < length; k++) {
        bool lone = (bytes[k] == '\r') & (bytes[k + 1] != '\n');
        bytes[k] = (char)(lone ? '\n' : bytes[k]);
    }
}

static bool refuse_binary(perron_text_window *text, const char *zero) {
    if (perron_span_begins(perron_bytes_head(text->bytes), "PK\3\4")) {
        return PERRON_REFUSE_AT(text, 0,
                                "this is a binary zip archive or workbook; unpack it, "
                                "or save the sheet as CSV");
    }
    blame_line_at(text, (size_t)(zero - text->window));
    return PERRON_REFUSE(text, "a zero byte: this is a binary file, or text that needs "
                               "--encoding (such as UTF-16LE)");
}

bool perron_text_fill(perron_text_window *text) {
    if (text->ended || text->status || !make_room(text)) {
        return false;
    }
    char *fresh = text->window + text->end;
    size_t got = perron_bytes_read(text->bytes, fresh, text->block);
    if (!got) {
        text->ended = true;
        perron_status status = perron_bytes_status(text->bytes, &text->scratch);
        if (status) {
            blame_line_at(text, text->end);
            return perron_text_check(text, status);
        }
        if (text->end == text->whole) {
            return false;
        }
        fresh[got++] = '\n';
    }
    memset(fresh + got, 0, PERRON_TEXT_SLACK);
    size_t overlap = text->end > text->whole;
    replace_lone_returns(fresh - overlap, got + overlap);
    const char *zero = memchr(fresh, 0, got);
    if (zero) {
        return refuse_binary(text, zero);
    }
    const char *last = memrchr(fresh - overlap, '\n', got + overlap);
    text->whole = last ? (size_t)(last + 1 - text->window) : text->whole;
    text->end += got;
    return true;
}

perron_span perron_text_ahead(perron_text_window *text, size_t wanted) {
    for (bool more = true; more && text->end - text->place.at < wanted;) {
        more = perron_text_fill(text);
    }
    return text->window ? (perron_span){text->window + text->place.at, text->end - text->place.at}
                        : perron_span_of("");
}

static bool refuse_long_line(perron_text_window *text) {
    text->blamed = text->place.line + 1;
    perron_text_fail(text, PERRON_TOO_BIG, "the line is longer than the limit of %d MiB",
                     PERRON_MAX_LINE >> 20);
    return false;
}

bool perron_text_line(perron_text_window *text, perron_span *line) {
    while (text->place.at >= text->whole) {
        if (text->end - text->place.at > PERRON_MAX_LINE + 1) {
            return refuse_long_line(text);
        }
        if (!perron_text_fill(text)) {
            return false;
        }
    }
    const char *begin = text->window + text->place.at;
    size_t length = (size_t)((char *)memchr(begin, '\n', text->whole - text->place.at) - begin);
    *line = (perron_span){begin, length - (length && begin[length - 1] == '\r')};
    if (line->length > PERRON_MAX_LINE) {
        return refuse_long_line(text);
    }
    text->place.at += length + 1;
    text->blamed = ++text->place.line;
    return !text->status;
}

size_t perron_text_read(perron_text_window *text, char *out, size_t size) {
    perron_span ahead = perron_text_ahead(text, 1);
    size = size < ahead.length ? size : ahead.length;
    memcpy(out, ahead.text, size);
    text->place.at += size;
    for (size_t k = 0; k < size; k++) {
        text->place.line += out[k] == '\n';
    }
    return size;
}
