/* A window that slides over a stream of text and hands out its lines.
 *
 * It also keeps the first failure of whoever is reading, with the file's name and the line. So the
 * functions of this folder return just false, and `status` says why. */
#ifndef PERRON_IO_TEXT_H
#define PERRON_IO_TEXT_H

#include <stdint.h>

#include "io/bytes.h"

/* This many bytes past the window's end may be read, though they mean nothing. */
#define PERRON_TEXT_SLACK 32

typedef struct perron_text_place {
    size_t at;     /* in the window */
    uint64_t line; /* the number of the line before that, which is the one last read */
} perron_text_place;

typedef struct perron_text_window {
    const char *name;
    perron_bytes *bytes;
    perron_status status;
    perron_error *error;
    perron_error scratch;

    char *window;
    size_t capacity;
    size_t block; /* the size of a read, which doubles so that small files take little */
    size_t end;   /* of what has been read */
    size_t whole; /* the end of the last whole line, each of which ends in \n or \r\n */
    bool ended;
    bool holding; /* the window grows instead of sliding, so that `place` may be set back */
    perron_text_place place;
    uint64_t blamed; /* the line that failures name, or 0 for none */
} perron_text_window;

/* The caller closes the text, after a failure too. Closing returns the status. */
bool perron_text_open(perron_text_window *text, const perron_origin *origin, const char *name,
                      perron_error *error);
perron_status perron_text_close(perron_text_window *text);

/* Reads more into the window. False at the end. */
bool perron_text_fill(perron_text_window *text);

/* The unread part of the window, after reading at least `wanted` bytes if there are so many. */
perron_span perron_text_ahead(perron_text_window *text, size_t wanted);

/* The next line without its end, valid until the window next moves. False at the end. */
bool perron_text_line(perron_text_window *text, perron_span *line);

/* Copies out the text that comes next, lines or not. Returns 0 at the end. */
size_t perron_text_read(perron_text_window *text, char *out, size_t size);

/* Records a failure, unless there has been one. */
void perron_text_fail(perron_text_window *text, perron_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `return PERRON_REFUSE(text, "...", ...);` */
#define PERRON_REFUSE(text, ...) (perron_text_fail((text), PERRON_BAD_INPUT, __VA_ARGS__), false)
#define PERRON_REFUSE_AT(text, line, ...)                                                          \
    ((text)->blamed = (line), PERRON_REFUSE(text, __VA_ARGS__))
#define PERRON_EXHAUSTED(text) (perron_text_fail((text), PERRON_NO_MEMORY, "out of memory"), false)

/* Takes over the outcome of a call that was given `&text->scratch` for its error. */
static inline bool perron_text_check(perron_text_window *text, perron_status status) {
    if (status) {
        perron_text_fail(text, status, "%s", text->scratch.message);
    }
    return !status;
}

/* Replaces control codes and bytes that are not UTF-8, so that a message is safe to print. */
void perron_make_printable(char *message);

#endif
