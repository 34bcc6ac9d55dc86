/* Results as an aligned table, CSV or JSON, from one sequence of calls:
 *
 *     static const perron_column columns[] = {{"node"}, {"score", .style = 'f', .digits = 6}, {0}};
 *     perron_writer_open(path, format, &writer, error);
 *     perron_write_field(writer, "alpha", perron_real(0.85));
 *     perron_write_table(writer, "ranks", columns);
 *     perron_write_row(writer, (perron_cell[]){perron_text("A"), perron_real(0.5)});
 *     perron_write_end(writer);
 *     status = perron_writer_close(writer, status, error);
 *
 * JSON is one object, in which a table is a list of objects. CSV has only the tables' rows, and
 * the aligned format has notes as well. Rows are streamed, so a table may be of any length. */
#ifndef PERRON_IO_WRITE_WRITER_H
#define PERRON_IO_WRITE_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "io/write/number.h"
#include "perron/status.h"

typedef enum perron_write_format {
    PERRON_WRITE_TABLE,
    PERRON_WRITE_CSV,
    PERRON_WRITE_JSON,
} perron_write_format;

/* Zero is a missing value: null in JSON, nothing in CSV and "-" in an aligned table. So are NULL
 * text and numbers that are not finite. */
typedef struct perron_cell {
    enum {
        PERRON_CELL_NONE,
        PERRON_CELL_TEXT,
        PERRON_CELL_COUNT,
        PERRON_CELL_REAL,
        PERRON_CELL_TRUTH,
    } kind;
    union {
        const char *text;
        uint64_t count;
        double real;
        bool truth;
    };
} perron_cell;

static inline perron_cell perron_none(void) {
    return (perron_cell){PERRON_CELL_NONE};
}

static inline perron_cell perron_text(const char *text) {
    return (perron_cell){text ? PERRON_CELL_TEXT : PERRON_CELL_NONE, .text = text};
}

static inline perron_cell perron_count(uint64_t count) {
    return (perron_cell){PERRON_CELL_COUNT, .count = count};
}

static inline perron_cell perron_real(double real) {
    return (perron_cell){__builtin_isfinite(real) ? PERRON_CELL_REAL : PERRON_CELL_NONE,
                         .real = real};
}

static inline perron_cell perron_truth(bool truth) {
    return (perron_cell){PERRON_CELL_TRUTH, .truth = truth};
}

enum {
    PERRON_MAX_COLUMNS = 64,
};

/* CSV and JSON use only the key, and their reals read back exactly. The rest is for the aligned
 * format, where columns of text go to the left and others to the right. */
typedef struct perron_column {
    const char *key;
    const char *heading; /* the key by default */
    char style;  /* of reals: printf's 'f', 'e' or 'g'; 'b', a bound, rounded up; or 0, exact */
    int digits;  /* printf's precision */
    int width;   /* at least. Columns are fitted to the first thousand rows only. */
    bool hidden; /* only in CSV and JSON */
} perron_column;

/* A cell as its column shows it, not yet escaped; with a NULL column, a real gets every digit.
 * The result is the cell's text, or `missing`, or lives in `buffer`. */
const char *perron_cell_spell(perron_cell cell, const perron_column *column, const char *missing,
                              perron_number_buffer *buffer);

typedef struct perron_writer perron_writer;

/* `path` is as for perron_output_open. */
perron_status perron_writer_open(const char *path, perron_write_format format,
                                 perron_writer **writer, perron_error *error);

/* As perron_output_close, and the only call that reports a failed write. Accepts NULL. */
perron_status perron_writer_close(perron_writer *writer, perron_status status, perron_error *error);

perron_write_format perron_writer_format(const perron_writer *writer);

/* For output that is no table. Write to it only between tables. */
FILE *perron_writer_stream(perron_writer *writer);

/* These three show only in JSON. Inside a list, `key` is NULL. */
void perron_write_field(perron_writer *writer, const char *key, perron_cell value);
void perron_write_object(perron_writer *writer, const char *key);
void perron_write_list(perron_writer *writer, const char *key);

/* `columns` ends in one with no key, and must outlive the table. In CSV, a table with the same
 * `columns` as the one before it continues that one. */
void perron_write_table(perron_writer *writer, const char *key, const perron_column *columns);

/* Takes a cell for each column. Text is not kept after the call. */
void perron_write_row(perron_writer *writer, const perron_cell *cells);

/* Ends the innermost table, object or list. */
void perron_write_end(perron_writer *writer);

/* A line outside any table, which shows only in the aligned format. It may quote users' text. */
void perron_write_note(perron_writer *writer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* An empty line, likewise. */
void perron_write_gap(perron_writer *writer);

#endif
