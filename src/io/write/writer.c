#include "io/write/writer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/write/escape.h"
#include "io/write/grid.h"
#include "io/write/output.h"

enum {
    MAX_DEPTH = 16,
};

struct perron_writer {
    perron_output output;
    perron_write_format format;
    bool terminal;
    bool out_of_memory;
    const perron_column *columns; /* of the latest table */
    perron_grid aligned;
    char closers[MAX_DEPTH]; /* of the JSON objects and lists that are open */
    int depth;
    bool empty; /* the innermost of them has no member yet */
};

static void put(perron_writer *writer, const char *text) {
    (void)fputs_unlocked(text, writer->output.stream);
}

const char *perron_cell_spell(perron_cell cell, const perron_column *column, const char *missing,
                              perron_number_buffer *buffer) {
    switch (cell.kind) {
    case PERRON_CELL_TEXT:
        return cell.text;
    case PERRON_CELL_COUNT:
        return perron_format_count(cell.count, buffer);
    case PERRON_CELL_TRUTH:
        return cell.truth ? "true" : "false";
    case PERRON_CELL_REAL:
        if (!column || !column->style) {
            return perron_format_exact(cell.real, buffer);
        }
        return column->style == 'b'
                   ? perron_format_bound(cell.real, buffer)
                   : perron_format_rounded(cell.real, column->style, column->digits, buffer);
    default:
        return missing;
    }
}

/* JSON: a line for each member, and for each row of a table. */

static void json_new_line(perron_writer *writer) {
    put(writer, "\n");
    for (int level = 0; level < writer->depth; level++) {
        put(writer, "  ");
    }
}

static void json_key(perron_writer *writer, const char *key) {
    if (key) {
        perron_put_json(writer->output.stream, key);
        put(writer, ": ");
    }
}

static void json_member(perron_writer *writer, const char *key) {
    if (writer->depth > 0) {
        put(writer, writer->empty ? "" : ",");
        json_new_line(writer);
    }
    writer->empty = false;
    json_key(writer, key);
}

static void json_value(perron_writer *writer, perron_cell cell) {
    perron_number_buffer buffer;
    if (cell.kind == PERRON_CELL_TEXT) {
        perron_put_json(writer->output.stream, cell.text);
    } else {
        put(writer, perron_cell_spell(cell, NULL, "null", &buffer));
    }
}

static void json_open(perron_writer *writer, const char *key, bool list) {
    if (writer->format == PERRON_WRITE_JSON && writer->depth < MAX_DEPTH) {
        json_member(writer, key);
        put(writer, list ? "[" : "{");
        writer->closers[writer->depth++] = list ? ']' : '}';
        writer->empty = true;
    }
}

static void json_close(perron_writer *writer) {
    writer->depth--;
    if (!writer->empty) {
        json_new_line(writer);
    }
    writer->empty = false;
    put(writer, (char[]){writer->closers[writer->depth], writer->depth ? '\0' : '\n', '\0'});
}

static void json_row(perron_writer *writer, const perron_cell *cells) {
    json_member(writer, NULL);
    for (size_t k = 0; writer->columns[k].key; k++) {
        put(writer, k ? ", " : "{");
        json_key(writer, writer->columns[k].key);
        json_value(writer, cells[k]);
    }
    put(writer, "}");
}

/* CSV. */

static void csv_row(perron_writer *writer, const perron_cell *cells) {
    for (size_t k = 0; writer->columns[k].key; k++) {
        perron_number_buffer buffer;
        put(writer, k ? "," : "");
        if (cells[k].kind == PERRON_CELL_TEXT) {
            perron_put_csv(writer->output.stream, cells[k].text, writer->terminal);
        } else {
            put(writer, perron_cell_spell(cells[k], NULL, "", &buffer));
        }
    }
    put(writer, "\n");
}

static void csv_header(perron_writer *writer) {
    perron_cell keys[PERRON_MAX_COLUMNS] = {0};
    for (size_t k = 0; writer->columns[k].key; k++) {
        keys[k] = perron_text(writer->columns[k].key);
    }
    csv_row(writer, keys);
}

/* The aligned format. */

static void aligned_header(perron_writer *writer) {
    perron_grid *aligned = &writer->aligned;
    *aligned = (perron_grid){.stream = writer->output.stream};
    const char *headings[PERRON_MAX_COLUMNS] = {0};
    for (const perron_column *column = writer->columns; column->key; column++) {
        if (!column->hidden) {
            aligned->width[aligned->count] = (size_t)column->width;
            headings[aligned->count++] = column->heading ? column->heading : column->key;
        }
    }
    writer->out_of_memory |= !perron_grid_add(aligned, headings);
}

static void aligned_row(perron_writer *writer, const perron_cell *cells) {
    const char *texts[PERRON_MAX_COLUMNS];
    perron_number_buffer buffers[PERRON_MAX_COLUMNS];
    size_t shown = 0;
    for (size_t k = 0; writer->columns[k].key; k++) {
        if (!writer->columns[k].hidden) {
            writer->aligned.left[shown] |= cells[k].kind == PERRON_CELL_TEXT;
            texts[shown++] = perron_cell_spell(cells[k], &writer->columns[k], "-", &buffers[k]);
        }
    }
    writer->out_of_memory |= !perron_grid_add(&writer->aligned, texts);
}

/* All formats. */

perron_status perron_writer_open(const char *path, perron_write_format format,
                                 perron_writer **writer, perron_error *error) {
    *writer = NULL;
    perron_writer *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_status status = perron_output_open(path, &fresh->output, error);
    if (status) {
        free(fresh);
        return status;
    }
    fresh->format = format;
    fresh->terminal = isatty(fileno(fresh->output.stream));
    json_open(fresh, NULL, false);
    *writer = fresh;
    return PERRON_OK;
}

perron_status perron_writer_close(perron_writer *writer, perron_status status,
                                  perron_error *error) {
    if (!writer) {
        return status;
    }
    perron_grid_flush(&writer->aligned);
    if (!status && writer->out_of_memory) {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    while (!status && writer->depth > 0) {
        json_close(writer);
    }
    status = perron_output_close(&writer->output, status, error);
    free(writer);
    return status;
}

perron_write_format perron_writer_format(const perron_writer *writer) {
    return writer->format;
}

FILE *perron_writer_stream(perron_writer *writer) {
    return writer->output.stream;
}

void perron_write_field(perron_writer *writer, const char *key, perron_cell value) {
    if (writer->format == PERRON_WRITE_JSON) {
        json_member(writer, key);
        json_value(writer, value);
    }
}

void perron_write_object(perron_writer *writer, const char *key) {
    json_open(writer, key, false);
}

void perron_write_list(perron_writer *writer, const char *key) {
    json_open(writer, key, true);
}

void perron_write_table(perron_writer *writer, const char *key, const perron_column *columns) {
    const perron_column *before = writer->columns;
    writer->columns = columns;
    json_open(writer, key, true);
    if (writer->format == PERRON_WRITE_TABLE) {
        aligned_header(writer);
    } else if (writer->format == PERRON_WRITE_CSV && columns != before) {
        put(writer, before ? "\n" : "");
        csv_header(writer);
    }
}

void perron_write_row(perron_writer *writer, const perron_cell *cells) {
    switch (writer->format) {
    case PERRON_WRITE_TABLE:
        aligned_row(writer, cells);
        break;
    case PERRON_WRITE_CSV:
        csv_row(writer, cells);
        break;
    case PERRON_WRITE_JSON:
        json_row(writer, cells);
        break;
    }
}

void perron_write_end(perron_writer *writer) {
    perron_grid_flush(&writer->aligned);
    if (writer->depth > 1) {
        json_close(writer);
    }
}

void perron_write_note(perron_writer *writer, const char *format, ...) {
    if (writer->format != PERRON_WRITE_TABLE) {
        return;
    }
    char *line = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    if (length < 0) {
        writer->out_of_memory = true;
        return;
    }
    perron_put_visible(writer->output.stream, line);
    put(writer, "\n");
    free(line);
}

void perron_write_gap(perron_writer *writer) {
    perron_write_note(writer, "%s", "");
}
