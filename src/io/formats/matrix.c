/* A dense matrix, typed as text or saved from a spreadsheet, with or without the names of its rows
 * and columns. An empty cell is 0. */
#include "io/formats/matrix.h"

#include <stdlib.h>

#include "core/memory.h"
#include "io/label.h"

typedef struct matrix {
    perron_reader *reader;
    perron_shape shape;
    perron_labels *columns; /* their names, or NULL */
    uint32_t *node_of_row;  /* as the rows' names say */
    size_t node_capacity;
    uint32_t rows;
    size_t most_cells, least_room;
    uint64_t widest_line, narrowest_line;
    bool by_name; /* the first row has a column's name */
} matrix;

static bool read_header(matrix *m) {
    perron_records *records = &m->reader->records;
    perron_text_window *text = m->reader->text;
    if (!perron_records_next(records) ||
        !perron_text_check(text, perron_labels_text(&m->columns, &text->scratch))) {
        return false;
    }
    for (size_t k = m->shape.corner; k < records->count; k++) {
        perron_span name = records->fields[k];
        uint32_t node = 0;
        if (!perron_label_intern(text, m->columns, name, &node) ||
            !perron_builder_name(&m->reader->builder, node, name)) {
            return false;
        }
        if (node != k - m->shape.corner || !name.length) {
            return PERRON_REFUSE(text, "column %zu needs a name of its own, not '%.*s'", k + 1,
                                 PERRON_SHOWN(name));
        }
    }
    return true;
}

/* Rows may come in another order than the columns, or merely be numbered. */
static bool place_row(matrix *m, perron_span name, uint32_t *node) {
    perron_text_window *text = m->reader->text;
    *node = m->rows;
    if (!m->columns) {
        return perron_builder_name(&m->reader->builder, *node, name);
    }
    uint32_t column = 0;
    bool found = perron_label_find(text, m->columns, name, &column) == PERRON_OK;
    if (!found && m->rows < perron_labels_count(m->columns)) {
        column = m->rows; /* it may differ only in case */
        found = perron_span_is(name, perron_labels_get(m->columns, column, NULL));
    }
    m->by_name |= found && !m->rows;
    if (m->by_name && found) {
        *node = column;
        return true;
    }
    return (!m->by_name && !found && perron_kind_of(name) == PERRON_INTEGER) ||
           PERRON_REFUSE(text,
                         "the row '%.*s' does not match the names of the columns; if this is no "
                         "matrix, say --input edges",
                         PERRON_SHOWN(name));
}

static bool read_row(matrix *m) {
    perron_reader *reader = m->reader;
    perron_records *records = &reader->records;
    size_t skip = m->shape.row_names;
    uint32_t node = m->rows;
    uint32_t *grown = perron_grow(m->node_of_row, &m->node_capacity, m->rows + 1, sizeof *grown);
    if (!grown) {
        return PERRON_EXHAUSTED(reader->text);
    }
    m->node_of_row = grown;
    if (skip && !place_row(m, records->fields[0], &node)) {
        return false;
    }
    if (records->count - skip > m->most_cells) {
        m->most_cells = records->count - skip;
        m->widest_line = reader->text->blamed;
    }
    if (!m->rows || records->width - skip < m->least_room) {
        m->least_room = records->width - skip;
        m->narrowest_line = reader->text->blamed;
    }
    grown[m->rows++] = node;
    for (size_t k = skip; k < records->count; k++) {
        perron_span cell = records->fields[k];
        double value = 0;
        if (cell.length && !perron_span_is(cell, "0") &&
            (!perron_read_entry(reader, cell, &value) ||
             (value != 0 &&
              !perron_builder_join(&reader->builder, node, (uint32_t)(k - skip), value, false)))) {
            return false;
        }
    }
    return m->rows <= m->least_room ||
           PERRON_REFUSE_AT(reader->text, m->narrowest_line,
                            "the matrix is not square: this row has %zu entries, but there are "
                            "more rows than that",
                            m->least_room);
}

static bool check_square(const matrix *m) {
    perron_text_window *text = m->reader->text;
    if (m->most_cells > m->rows) {
        return PERRON_REFUSE_AT(text, m->widest_line,
                                "the matrix is not square: it has %u rows, and this one has %zu "
                                "entries",
                                m->rows, m->most_cells);
    }
    if (m->columns && perron_labels_count(m->columns) != m->rows) {
        return PERRON_REFUSE_AT(text, 0, "the matrix is not square: it has %u rows and %u columns",
                                m->rows, perron_labels_count(m->columns));
    }
    /* Each row marks its node, in a bit that no node uses. */
    const uint32_t seen = 1U << 31;
    for (uint32_t row = 0; row < m->rows; row++) {
        uint32_t node = m->node_of_row[row] & ~seen;
        if (m->node_of_row[node] & seen) {
            return PERRON_REFUSE_AT(text, 0, "two rows are called '%s'",
                                    perron_labels_get(m->columns, node, NULL));
        }
        m->node_of_row[node] |= seen;
    }
    return true;
}

static bool read_rows(matrix *m) {
    perron_reader *reader = m->reader;
    reader->text->holding = false;
    for (size_t row = 0; row < m->shape.titles; row++) {
        perron_records_next(&reader->records);
    }
    perron_note_titles(reader, m->shape.titles);
    if (m->shape.header && !read_header(m)) {
        return false;
    }
    while (perron_records_next(&reader->records) && read_row(m)) {
    }
    reader->text->blamed = 0;
    return !reader->text->status && check_square(m);
}

bool perron_read_matrix(perron_reader *reader) {
    if (!perron_records_sniff(&reader->records)) {
        return false;
    }
    matrix m = {reader, perron_find_shape(reader)};
    bool done = read_rows(&m) && perron_builder_declare(&reader->builder, 1, m.rows) &&
                perron_choose_sources(reader);
    perron_builder_drop_unit_weights(&reader->builder);
    perron_labels_free(m.columns);
    free(m.node_of_row);
    return done;
}
