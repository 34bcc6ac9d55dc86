/* Matrix Market, in all its real forms; and SMAT, which is its coordinate form with no banner and
 * with indices from 0. */
#include <inttypes.h>

#include "io/numbers.h"
#include "io/share.h"

typedef struct market {
    perron_reader *reader;
    bool array;
    bool symmetric, skew; /* only the lower triangle is listed; if skew, without the diagonal */
    unsigned entries;     /* PERRON_PLAIN_PAIRS, PERRON_PLAIN_WEIGHTS or both */
    uint64_t first;
    uint64_t promised, size_line;
} market;

static perron_span next_word(perron_span *line) {
    *line = perron_span_trim(*line);
    size_t length = perron_span_until(*line, " \t");
    perron_span word = {line->text, length};
    *line = perron_span_from(*line, length);
    return word;
}

static bool read_banner(market *m) {
    static const char *const banners[] = {"%%MatrixMarket", "%MatrixMarket", NULL};
    static const char *const real[] = {"real", "double", "integer", "unsigned-integer", NULL};
    perron_text_window *text = m->reader->text;
    perron_span line = {""};
    for (perron_span next; !line.length && perron_text_line(text, &next);) {
        line = perron_span_trim(next).length ? next : line;
    }
    if (!perron_span_among(next_word(&line), banners) ||
        !perron_span_is(next_word(&line), "matrix")) {
        return PERRON_REFUSE(text, "a Matrix Market file begins with '%%%%MatrixMarket matrix'; "
                                   "name another format with --input");
    }
    perron_span layout = next_word(&line);
    perron_span field = next_word(&line);
    perron_span symmetry = next_word(&line);
    m->array = perron_span_is(layout, "array");
    bool pattern = perron_span_is(field, "pattern") && !m->array;
    m->entries = pattern ? PERRON_PLAIN_PAIRS : PERRON_PLAIN_WEIGHTS;
    m->skew = perron_span_is(symmetry, "skew-symmetric");
    m->symmetric =
        m->skew || perron_span_is(symmetry, "symmetric") || perron_span_is(symmetry, "hermitian");
    if (!m->array && !perron_span_is(layout, "coordinate")) {
        return PERRON_REFUSE(text, "'%.*s' is neither coordinate nor array", PERRON_SHOWN(layout));
    }
    if (!pattern && !perron_span_among(field, real)) {
        return PERRON_REFUSE(text, "the entries are '%.*s', but weights must be real",
                             PERRON_SHOWN(field));
    }
    if (!m->symmetric && !perron_span_is(symmetry, "general")) {
        return PERRON_REFUSE(text, "'%.*s' is neither general nor a kind of symmetry",
                             PERRON_SHOWN(symmetry));
    }
    return !m->skew || m->reader->options.graph.ignore_weights ||
           PERRON_REFUSE(text, "a skew-symmetric matrix has negative entries, which cannot be "
                               "weights; --weights ignore keeps its links");
}

static bool read_size(market *m) {
    perron_records *records = &m->reader->records;
    perron_text_window *text = m->reader->text;
    uint64_t rows = 0;
    uint64_t columns = 0;
    if (!perron_records_next(records) || records->count != (m->array ? 2 : 3) ||
        !perron_parse_count(records->fields[0], &rows) ||
        !perron_parse_count(records->fields[1], &columns) ||
        (!m->array && !perron_parse_count(records->fields[2], &m->promised))) {
        return PERRON_REFUSE(text, "the size of the matrix is missing: rows, columns%s",
                             m->array ? "" : " and entries");
    }
    if (rows != columns) {
        return PERRON_REFUSE(
            text, "the matrix is not square: it has %" PRIu64 " rows and %" PRIu64 " columns", rows,
            columns);
    }
    m->size_line = text->blamed;
    if (m->array) {
        m->promised = m->symmetric ? rows * (m->skew ? rows - 1 : rows + 1) / 2 : rows * rows;
    }
    return m->reader->share ? perron_share_declare(m->reader, m->array, m->first, rows)
                            : perron_builder_declare(&m->reader->builder, m->first, rows);
}

static bool refuse_surplus(const market *m) {
    return PERRON_REFUSE(m->reader->text,
                         "there are more entries than the %" PRIu64 " that line %" PRIu64
                         " promises",
                         m->promised, m->size_line);
}

bool perron_check_entries(perron_text_window *text, uint64_t size_line, uint64_t promised,
                          uint64_t found) {
    return !text->status &&
           (found == promised ||
            PERRON_REFUSE_AT(text, size_line,
                             "the header promises %" PRIu64 " entries, but %" PRIu64 " follow",
                             promised, found));
}

static bool check_count(const market *m, uint64_t found) {
    return perron_check_entries(m->reader->text, m->size_line, m->promised, found);
}

static bool read_coordinate(const market *m) {
    perron_reader *reader = m->reader;
    const perron_records *records = &reader->records;
    unsigned kind = records->count == 2   ? PERRON_PLAIN_PAIRS
                    : records->count == 3 ? PERRON_PLAIN_WEIGHTS
                                          : 0;
    if (!(kind & m->entries)) {
        return PERRON_REFUSE(reader->text, "an entry is a row%s, not '%.*s'",
                             m->entries == PERRON_PLAIN_PAIRS ? " and a column"
                                                              : ", a column and a value",
                             PERRON_SHOWN(records->line));
    }
    double weight = 0;
    return (perron_builder_links(&reader->builder) < m->promised || refuse_surplus(m)) &&
           perron_read_weight(reader, perron_field(records, 2), &weight) &&
           perron_builder_link(&reader->builder, records->fields[0], records->fields[1], weight,
                               m->symmetric);
}

static bool read_entries(void *context) {
    const market *m = context;
    perron_reader *reader = m->reader;
    while (perron_records_next(&reader->records) && read_coordinate(m) &&
           perron_read_plain_links(reader, m->entries, m->promised)) {
    }
    return !reader->text->status;
}

static bool read_coordinates(market *m) {
    perron_reader *reader = m->reader;
    if (reader->share) {
        perron_counts counts = {m->size_line, .links = m->promised};
        m->promised = UINT64_MAX; /* only all the shares together can be counted */
        return perron_share_matrix(reader, m->symmetric, &counts, read_entries, m);
    }
    return read_entries(m) && check_count(m, perron_builder_links(&reader->builder));
}

/* The values run down each column in turn. */
static bool read_array(const market *m) {
    perron_reader *reader = m->reader;
    perron_records *records = &reader->records;
    uint32_t row = m->skew;
    uint32_t column = 0;
    uint64_t found = 0;
    while (perron_records_next(records)) {
        for (size_t k = 0; k < records->count; k++) {
            double value = 0;
            if ((found++ == m->promised && !refuse_surplus(m)) ||
                !perron_read_entry(reader, records->fields[k], &value) ||
                (value != 0 &&
                 !perron_builder_join(&reader->builder, row, column, value, m->symmetric))) {
                return false;
            }
            if (++row == reader->builder.nodes) {
                column++;
                row = m->symmetric ? column + m->skew : 0;
            }
        }
    }
    perron_builder_drop_unit_weights(&reader->builder);
    return check_count(m, found);
}

bool perron_read_mtx(perron_reader *reader) {
    market m = {reader, .first = 1};
    return read_banner(&m) && read_size(&m) && (m.array ? read_array(&m) : read_coordinates(&m));
}

bool perron_read_smat(perron_reader *reader) {
    market m = {reader, .entries = PERRON_PLAIN_PAIRS | PERRON_PLAIN_WEIGHTS};
    return read_size(&m) && read_coordinates(&m);
}
