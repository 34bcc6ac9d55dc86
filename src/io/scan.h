/* Scans plain lines: two ids and perhaps a weight, with nothing unusual about them. It changes
 * nothing but the piece, so threads may each scan one. */
#ifndef PERRON_IO_SCAN_H
#define PERRON_IO_SCAN_H

#include <stdbool.h>
#include <stdint.h>

#include "io/span.h"
#include "perron/labels.h"

#define PERRON_PIECE_BYTES (1 << 15)
#define PERRON_PIECE_LINES (PERRON_PIECE_BYTES / 4 + 1)

typedef struct perron_line_form {
    char separator, other_separator; /* the same, but for space and tab */
    bool pairs, weights;             /* the lines that are allowed */
    bool row_numbers;                /* come first, and are passed over */
    uint64_t first, last;            /* the ids in range */
    const perron_labels *labels;     /* the nodes so far, if ids are text; otherwise NULL */
} perron_line_form;

typedef struct perron_piece {
    const char *begin, *end; /* whole lines, in a text's window */
    const char *stop;        /* the first line that was not scanned */
    size_t count;
    bool weighted; /* all the lines have a weight, or none has */
    uint64_t ids[2][PERRON_PIECE_LINES];
    double weight[PERRON_PIECE_LINES];
} perron_piece;

void perron_scan_piece(const perron_line_form *form, perron_piece *piece);

/* A text id becomes its node. A label that is new is left as its place and length in the piece. */
static inline bool perron_is_new_label(uint64_t id) {
    return id > UINT32_MAX;
}

static inline perron_span perron_new_label(const perron_piece *piece, uint64_t id) {
    return (perron_span){piece->begin + (uint32_t)id, id >> 32};
}

#endif
