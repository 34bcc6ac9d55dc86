#include "io/write/columns.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "io/write/escape.h"

enum {
    HELD_ROWS = 1000,
    GUTTER = 2,
    WIDEST_FIT = 100, /* a longer cell overflows, so that one label cannot widen every row */
};

static void put_spaces(FILE *stream, size_t count) {
    while (count--) {
        (void)putc_unlocked(' ', stream);
    }
}

/* Spaces are owed until text follows them, so that no line ends in any. */
static void put_row(const perron_columns *columns, const char *const *cells) {
    size_t owed = 0;
    for (size_t k = 0; k < columns->count; k++) {
        size_t width = perron_put_visible(NULL, cells[k]);
        size_t spare = width < columns->width[k] ? columns->width[k] - width : 0;
        owed += columns->left[k] ? 0 : spare;
        if (*cells[k]) {
            put_spaces(columns->stream, owed);
            perron_put_visible(columns->stream, cells[k]);
            owed = 0;
        }
        owed += GUTTER + (columns->left[k] ? spare : 0);
    }
    (void)putc_unlocked('\n', columns->stream);
}

static bool hold_row(perron_columns *columns, const char *const *cells) {
    size_t needed = columns->held_size;
    for (size_t k = 0; k < columns->count; k++) {
        needed += strlen(cells[k]) + 1;
    }
    char *held = perron_grow(columns->held, &columns->held_capacity, needed, 1);
    if (!held) {
        return false;
    }
    char *end = held + columns->held_size;
    for (size_t k = 0; k < columns->count; k++) {
        end = stpcpy(end, cells[k]) + 1;
        size_t width = perron_put_visible(NULL, cells[k]);
        if (width > columns->width[k] && width <= WIDEST_FIT) {
            columns->width[k] = width;
        }
    }
    columns->held = held;
    columns->held_size = needed;
    return true;
}

bool perron_columns_add(perron_columns *columns, const char *const *cells) {
    if (columns->rows++ <= HELD_ROWS) {
        return hold_row(columns, cells);
    }
    perron_columns_flush(columns);
    put_row(columns, cells);
    return true;
}

void perron_columns_flush(perron_columns *columns) {
    for (size_t at = 0; at < columns->held_size;) {
        const char *cells[PERRON_MAX_COLUMNS];
        for (size_t k = 0; k < columns->count; k++) {
            cells[k] = columns->held + at;
            at += strlen(cells[k]) + 1;
        }
        put_row(columns, cells);
    }
    free(columns->held);
    columns->held = NULL;
    columns->held_size = columns->held_capacity = 0;
}
