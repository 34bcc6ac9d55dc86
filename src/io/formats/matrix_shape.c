/* Tells from its first rows whether a table is a matrix, and where its names are. */
#include "io/formats/header.h"
#include "io/formats/matrix.h"
#include "io/numbers.h"

static bool is_cell(perron_span field) {
    return perron_kind_of(field) < PERRON_URL;
}

/* Whether the fields after the first are cells. A long row may have one bad cell, for the reader
 * to refuse. */
static bool is_row(const perron_records *records) {
    size_t words = 0;
    for (size_t k = 1; k < records->count; k++) {
        words += !is_cell(records->fields[k]);
    }
    return records->count == 1 ? is_cell(records->fields[0]) : words <= (records->count > 3);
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
static perron_shape find_top(perron_reader *reader) {
    perron_records *records = &reader->records;
    perron_header wanted = reader->options.header;
    size_t words = 0;
    size_t width = 0; /* of the last row of words */
    bool more = false;
    for (; (more = perron_records_sample(records, words)) && !is_row(records); words++) {
        width = records->count;
        if (perron_is_known_header(records) ||
            (width == 3 && perron_span_is(records->fields[2], "weight"))) {
            return (perron_shape){.numeric = false};
        }
    }
    if (!more || wanted == PERRON_HEADER_NO) {
        return (perron_shape){.numeric = more};
    }
    bool quoted_name = records->count == width + 1 && perron_span_begins(records->line, "\"");
    size_t cells = records->count - (quoted_name || !is_cell(records->fields[0]));
    bool named = width > 1 && width >= cells && width <= records->width + 1 &&
                 (records->separator != PERRON_BLANKS || width <= cells + 1);
    if (!named && (wanted == PERRON_HEADER_YES || names_by_number(records))) {
        return (perron_shape){.titles = words, .header = true, .numeric = true};
    }
    return (perron_shape){.titles = words - named, .header = named, .numeric = true};
}

static void measure_row(const perron_records *records, perron_shape *found) {
    size_t skip = found->row_names;
    size_t cells = records->count - skip;
    size_t room = records->width - skip;
    found->most_cells = cells > found->most_cells ? cells : found->most_cells;
    found->least_room = !found->rows || room < found->least_room ? room : found->least_room;
    found->numeric &= skip ? records->count == 1 || is_row(records)
                           : is_row(records) && is_cell(records->fields[0]);
    for (size_t k = 0; k < 3; k++) {
        perron_span field = perron_field(records, k);
        double value = 0;
        bool fraction = perron_parse_number(field, &value) && value > 0 && value < 1;
        found->unlike_ids |= k < 2 && (fraction || (!field.length && records->width > 2));
        found->fractions |= fraction;
        found->sums[k] += value;
    }
}

static bool columns_sum_to_one(const perron_shape *found) {
    return found->fractions && perron_sums_to_one(found->sums[0]) &&
           perron_sums_to_one(found->sums[1]) && perron_sums_to_one(found->sums[2]);
}

perron_shape perron_find_shape(perron_reader *reader) {
    perron_records *records = &reader->records;
    perron_text_place start = reader->text->place;
    perron_shape found = find_top(reader);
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
    perron_shape found = perron_find_shape(reader);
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
    if (n > 3 || found.unlike_ids || columns_sum_to_one(&found)) {
        return true;
    }
    return n == 3 &&
           PERRON_REFUSE_AT(reader->text, 0,
                            "three rows of three numbers could be a matrix or three weighted "
                            "links; say --input matrix or --input edges");
}
