/* A dense matrix, typed as text or saved from a spreadsheet, with or without the names of its rows
 * and columns. An empty cell is 0. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/memory.h"
#include "io/formats/columns.h"
#include "io/label.h"
#include "io/numbers.h"

/* Fractions typed to two places, such as 0.33, miss their sum by up to this. */
#define SUM_SLACK 0.025

typedef struct shape {
    size_t titles;
    bool header, row_names;
    bool corner;  /* the header has a cell above the row names */
    size_t names; /* in the header */

    /* Of the rows in the sample: */
    size_t rows;
    size_t most_cells, least_room; /* without and with the empty cells at the end */
    bool numeric, whole_file;
    bool unlike_ids; /* the first two columns have a proper fraction or an empty cell */
} shape;

static bool is_cell(perron_span field) {
    return perron_kind_of(field) < PERRON_URL;
}

/* Whether the fields after the first are cells. */
static bool is_row(const perron_records *records) {
    bool cells = records->count > 1 || is_cell(records->fields[0]);
    for (size_t k = 1; cells && k < records->count; k++) {
        cells = is_cell(records->fields[k]);
    }
    return cells;
}

/* Columns may be named by increasing integers, which the rows below then repeat. */
static bool names_by_number(perron_records *records) {
    size_t corner = perron_kind_of(records->fields[0]) != PERRON_INTEGER;
    size_t count = records->count;
    uint64_t first = 0;
    uint64_t last = 0;
    for (size_t k = corner; k < count; k++) {
        uint64_t number = 0;
        if (!perron_parse_count(records->fields[k], &number) || (k > corner && number <= last)) {
            return false;
        }
        first = k == corner ? number : first;
        last = number;
    }
    uint64_t below = 0;
    return count > corner + 1 && perron_records_next(records) &&
           perron_parse_count(records->fields[0], &below) && below == first &&
           (corner || (records->count == count + 1 && count > 2));
}

/* Leaves the records anywhere. */
static shape find_top(perron_reader *reader) {
    perron_records *records = &reader->records;
    perron_header wanted = reader->options.header;
    size_t words = 0;
    size_t width = 0; /* of the last row of words */
    bool more = false;
    for (; (more = perron_records_sample(records, words)) && !is_row(records); words++) {
        width = records->count;
        if (perron_names_link_columns(records)) {
            return (shape){.numeric = false};
        }
    }
    if (!more || wanted == PERRON_HEADER_NO) {
        return (shape){.numeric = more};
    }
    size_t cells = records->count - !is_cell(records->fields[0]);
    bool named = width > 1 && width >= cells && width <= records->width + 1 &&
                 (records->separator != PERRON_BLANKS || width <= cells + 1);
    if (!named && (wanted == PERRON_HEADER_YES || names_by_number(records))) {
        return (shape){.titles = words, .header = true, .numeric = true};
    }
    return (shape){.titles = words - named, .header = named, .numeric = true};
}

static void measure_row(const perron_records *records, shape *found) {
    size_t skip = found->row_names;
    size_t cells = records->count - skip;
    size_t room = records->width - skip;
    found->most_cells = cells > found->most_cells ? cells : found->most_cells;
    found->least_room = !found->rows || room < found->least_room ? room : found->least_room;
    found->numeric &= skip ? records->count == 1 || is_row(records)
                           : is_row(records) && is_cell(records->fields[0]);
    for (size_t k = 0; k < 2; k++) {
        perron_span field = perron_field(records, k);
        double value = 0;
        found->unlike_ids |= (!field.length && records->width > 2) ||
                             (perron_parse_number(field, &value) && value > 0 && value < 1);
    }
}

/* Leaves the records where they were. */
static shape find_shape(perron_reader *reader) {
    perron_records *records = &reader->records;
    perron_place start = reader->text->place;
    shape found = find_top(reader);
    perron_records_rewind(records, start);
    size_t header_width = 0;
    bool corner_word = false;
    for (size_t row = 0; row < found.titles + found.header && perron_records_next(records); row++) {
        found.names = records->count;
        header_width = records->width;
        found.corner = found.header && !records->fields[0].length;
        corner_word = !is_cell(records->fields[0]) && is_cell(perron_field(records, 1));
    }
    for (; found.numeric && perron_records_sample(records, found.rows); found.rows++) {
        if (!found.rows) {
            bool wider = found.header && records->count > found.names;
            found.corner |= found.header && corner_word;
            found.row_names = found.corner || wider || !is_cell(records->fields[0]);
            found.corner |= found.header && found.row_names && records->width == header_width;
        }
        measure_row(records, &found);
    }
    found.names = found.header ? found.names - found.corner : 0;
    found.whole_file = !perron_records_next(records) && found.rows < PERRON_SAMPLE;
    perron_records_rewind(records, start);
    return found;
}

bool perron_is_matrix(perron_reader *reader) {
    shape found = find_shape(reader);
    size_t n = found.header ? found.names : found.most_cells;
    if (!found.header && found.whole_file && found.rows > 3 && n > 3 && n < found.rows) {
        n = found.rows; /* its last columns may be empty */
    }
    bool square = found.numeric && n > 1 && found.most_cells <= n && n <= found.least_room &&
                  (found.whole_file ? found.rows == n : found.rows <= n);
    if (!square || (n < 4 && !found.whole_file)) {
        return false;
    }
    if (found.row_names) {
        return n > 2 || found.header;
    }
    if (n > 3 || found.unlike_ids) {
        return true;
    }
    return n == 3 &&
           PERRON_REFUSE_AT(reader->text, 0,
                            "three rows of three numbers could be a matrix or three weighted "
                            "links; say --input matrix or --input edges");
}

typedef struct matrix {
    perron_reader *reader;
    shape shape;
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
    perron_text *text = m->reader->text;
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
    perron_text *text = m->reader->text;
    *node = m->rows;
    if (!m->columns) {
        return perron_builder_name(&m->reader->builder, *node, name);
    }
    uint32_t column = 0;
    bool found = perron_label_find(text, m->columns, name, &column) == PERRON_OK;
    m->by_name |= found && !m->rows;
    if (m->by_name && found) {
        *node = column;
        return true;
    }
    return (!m->by_name && !found && perron_kind_of(name) == PERRON_INTEGER) ||
           PERRON_REFUSE(text, "the row '%.*s' does not match the names of the columns",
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
    perron_text *text = m->reader->text;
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

typedef struct entry {
    uint32_t row, column;
    double value;
} entry;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    if (a->row != b->row) {
        return a->row < b->row ? -1 : 1;
    }
    return (a->column > b->column) - (a->column < b->column);
}

static bool is_symmetric(const perron_builder *builder) {
    size_t count = perron_builder_links(builder);
    entry *entries = perron_allocate(count, sizeof *entries);
    if (!entries) {
        return PERRON_EXHAUSTED(builder->text);
    }
    for (size_t k = 0; k < count; k++) {
        entries[k] = (entry){builder->arrays[PERRON_FROM].node[k],
                             builder->arrays[PERRON_TO].node[k], builder->weight[k]};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    bool symmetric = true;
    for (size_t k = 0; symmetric && k < count; k++) {
        entry mirror = {entries[k].column, entries[k].row};
        const entry *found = bsearch(&mirror, entries, count, sizeof *entries, compare_entries);
        symmetric = found && found->value == entries[k].value;
    }
    free(entries);
    return symmetric;
}

/* Whether each row (PERRON_FROM) or column (PERRON_TO) is empty or sums to 1, with fractions. */
static bool is_stochastic(const perron_builder *builder, int side) {
    double *sums = perron_allocate_zeroed(builder->nodes, sizeof *sums);
    if (!sums) {
        return PERRON_EXHAUSTED(builder->text);
    }
    bool stochastic = false;
    for (size_t k = 0; k < perron_builder_links(builder); k++) {
        sums[builder->arrays[side].node[k]] += builder->weight[k];
        stochastic |= builder->weight[k] < 1;
    }
    for (uint32_t node = 0; node < builder->nodes; node++) {
        stochastic &= sums[node] == 0 || fabs(sums[node] - 1) <= SUM_SLACK;
    }
    free(sums);
    return stochastic;
}

static bool choose_sources(perron_reader *reader) {
    const perron_builder *builder = &reader->builder;
    if (reader->options.sources || builder->undirected) {
        return true;
    }
    bool rows = is_stochastic(builder, PERRON_FROM);
    bool columns = is_stochastic(builder, PERRON_TO);
    reader->summary.sources = columns && !rows ? PERRON_SOURCES_COLUMNS : PERRON_SOURCES_ROWS;
    return rows != columns || is_symmetric(builder) ||
           PERRON_REFUSE(reader->text, "the matrix does not show which way its links run; say "
                                       "--sources rows if entry (i, j) is a link from i to j, or "
                                       "--sources columns if it is from j to i");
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
    matrix m = {reader, find_shape(reader)};
    bool done = read_rows(&m) && perron_builder_declare(&reader->builder, 1, m.rows) &&
                choose_sources(reader);
    perron_builder_drop_unit_weights(&reader->builder);
    perron_labels_free(m.columns);
    free(m.node_of_row);
    return done;
}
