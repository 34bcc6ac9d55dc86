/* Aligns rows of text. The first rows are held back to fit the columns; the rest are streamed. */
#ifndef PERRON_IO_WRITE_GRID_H
#define PERRON_IO_WRITE_GRID_H

#include "io/write/writer.h"

/* The caller sets the first four members and zeroes the rest. */
typedef struct perron_grid {
    FILE *stream;
    size_t count;
    size_t width[PERRON_MAX_COLUMNS]; /* at least */
    bool left[PERRON_MAX_COLUMNS];    /* may change while rows are held */
    size_t rows;
    char *held; /* cells, each ending in NUL */
    size_t held_size, held_capacity;
} perron_grid;

/* Returns false if memory ran out. */
bool perron_grid_add(perron_grid *grid, const char *const *cells);

/* Writes the rows that are held, and releases them. */
void perron_grid_flush(perron_grid *grid);

#endif
