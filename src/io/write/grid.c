#include "io/write/grid.h"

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
static void put_row(const perron_grid *grid, const char *const *cells) {
    size_t owed = 0;
    for (size_t k = 0; k < grid->count; k++) {
        size_t width = perron_put_visible(NULL, cells[k]);
        size_t spare = width < grid->width[k] ? grid->width[k] - width : 0;
        owed += grid->left[k] ? 0 : spare;
        if (*cells[k]) {
            put_spaces(grid->stream, owed);
            perron_put_visible(grid->stream, cells[k]);
            owed = 0;
        }
        owed += GUTTER + (grid->left[k] ? spare : 0);
    }
    (void)putc_unlocked('\n', grid->stream);
}

static bool hold_row(perron_grid *grid, const char *const *cells) {
    size_t needed = grid->held_size;
    for (size_t k = 0; k < grid->count; k++) {
        needed += strlen(cells[k]) + 1;
    }
    char *held = perron_grow(grid->held, &grid->held_capacity, needed, 1);
    if (!held) {
        return false;
    }
    char *end = held + grid->held_size;
    for (size_t k = 0; k < grid->count; k++) {
        end = stpcpy(end, cells[k]) + 1;
        size_t width = perron_put_visible(NULL, cells[k]);
        if (width > grid->width[k] && width <= WIDEST_FIT) {
            grid->width[k] = width;
        }
    }
    grid->held = held;
    grid->held_size = needed;
    return true;
}

bool perron_grid_add(perron_grid *grid, const char *const *cells) {
    if (grid->rows++ <= HELD_ROWS) {
        return hold_row(grid, cells);
    }
    perron_grid_flush(grid);
    put_row(grid, cells);
    return true;
}

void perron_grid_flush(perron_grid *grid) {
    for (size_t at = 0; at < grid->held_size;) {
        const char *cells[PERRON_MAX_COLUMNS];
        for (size_t k = 0; k < grid->count; k++) {
            cells[k] = grid->held + at;
            at += strlen(cells[k]) + 1;
        }
        put_row(grid, cells);
    }
    free(grid->held);
    grid->held = NULL;
    grid->held_size = grid->held_capacity = 0;
}
