/* Edge lists and CSV: a link in each row. columns.c says where its parts are, counts.c deals with
 * a first line `n m`, and hindsight.c checks their guesses at the end. */
#include <inttypes.h>

#include "io/formats/columns.h"
#include "io/formats/counts.h"
#include "io/formats/header.h"
#include "io/formats/hindsight.h"
#include "io/share.h"

typedef struct edge_list {
    perron_reader *reader;
    perron_columns columns;
    bool aligned; /* with runs of tabs */
    bool audit;   /* only hyperlinks count */
    perron_first_link first;
    uint64_t bare_na;
    uint64_t unfollowed;
} edge_list;

static void remove_empty_fields(perron_records *records) {
    size_t kept = 0;
    for (size_t k = 0; k < records->count; k++) {
        records->fields[kept] = records->fields[k];
        kept += records->fields[k].length > 0;
    }
    records->count = records->width = kept;
}

/* Empty fields are mere padding if some rows have them, and without them all rows are alike. */
static bool is_aligned_with_tabs(perron_records *records) {
    perron_text_place start = records->text.place;
    bool padded = false;
    bool alike = records->separator == '\t';
    for (size_t row = 0, count = 0; alike && perron_records_sample(records, row); row++) {
        size_t before = records->count;
        remove_empty_fields(records);
        padded |= records->count < before;
        alike = records->count > 1 && (!row || records->count == count);
        count = records->count;
    }
    perron_records_rewind(records, start);
    return padded && alike;
}

/* NetworkX ends a line with its attributes: {} or {'weight': 2.5, 'color': 'red'}. */
static void unwrap_attributes(perron_records *records) {
    perron_span last = records->fields[records->count - 1];
    const char *begin = records->fields[2].text;
    if (last.text[last.length - 1] != '}') {
        return;
    }
    static const char key[] = "'weight': ";
    const char *end = last.text + last.length;
    const char *value = memmem(begin, (size_t)(end - begin), key, strlen(key));
    records->count = value ? 3 : 2;
    if (value) {
        value += strlen(key);
        if (strncmp(value, "np.", 3) == 0) { /* NumPy 2 prints np.float64(2.5) */
            value += strcspn(value, "(}");
            value += *value == '(';
        }
        records->fields[2] = (perron_span){value, strcspn(value, ",)}")};
    }
}

static bool is_hyperlink(const perron_records *records, size_t type) {
    static const char *const words[] = {"Hyperlink", "AHREF", "HREF", NULL};
    return perron_span_among(perron_field(records, type), words);
}

/* A site audit shows itself by its types, which at the top may all be other than links. */
static bool is_audit(perron_records *records, const perron_columns *columns) {
    static const char *const assets[] = {
        "Image", "IMG", "CSS", "JavaScript", "JS", "Misc", "Iframe", "Sitemap Hreflang", NULL};
    perron_text_place start = records->text.place;
    bool found = false;
    for (size_t row = 0; columns->type != PERRON_NO_COLUMN && perron_records_sample(records, row);
         row++) {
        perron_span type = perron_field(records, columns->type);
        bool asset = perron_span_among(type, assets) || perron_span_begins(type, "HTML ") ||
                     perron_span_begins(type, "HTTP ") || perron_span_holds(type, " Redirect");
        found |= is_hyperlink(records, columns->type) || (asset && columns->audit);
    }
    perron_records_rewind(records, start);
    return found;
}

static bool is_followed(const edge_list *list) {
    static const char *const refusals[] = {"false", "no", "nofollow", "0", NULL};
    const perron_records *records = &list->reader->records;
    const perron_columns *columns = &list->columns;
    return (!list->audit || is_hyperlink(records, columns->type)) &&
           (columns->follow == PERRON_NO_COLUMN ||
            !perron_span_among(perron_field(records, columns->follow), refusals));
}

static bool is_two_way(const edge_list *list) {
    static const char *const words[] = {"undirected", "mutual", NULL};
    return list->columns.type != PERRON_NO_COLUMN &&
           perron_span_among(perron_field(&list->reader->records, list->columns.type), words);
}

static bool refuse_long_row(const edge_list *list) {
    perron_records *records = &list->reader->records;
    if (list->columns.header_line) {
        return PERRON_REFUSE(&records->text,
                             "the row has %zu fields, and the header only %zu; put quotes around "
                             "a label that holds the separator",
                             records->count, list->columns.most);
    }
    return PERRON_REFUSE(&records->text,
                         "%zu fields are more than source, target and weight, and do not make a "
                         "square matrix; pick from them with --columns, say --input adjacency, or "
                         "put quotes around labels that hold the separator",
                         records->count);
}

static bool refuse_short_row(const edge_list *list, bool has_source) {
    perron_records *records = &list->reader->records;
    return PERRON_REFUSE(&records->text, "a link needs two nodes, but '%.*s' has no %s",
                         PERRON_SHOWN(records->line), has_source ? "target" : "source");
}

static void keep_evidence(edge_list *list, perron_span source, perron_span target) {
    const perron_records *records = &list->reader->records;
    if (!list->first.line) {
        list->first =
            (perron_first_link){records->text.blamed, perron_span_holds(records->line, "\""),
                                perron_is_column_numbers(records, 0)};
    }
    if (!list->bare_na && (perron_is_na(source) || perron_is_na(target)) &&
        !perron_span_holds(records->line, "\"NA\"")) {
        list->bare_na = records->text.blamed;
    }
}

static bool read_row(edge_list *list) {
    perron_reader *reader = list->reader;
    perron_records *records = &reader->records;
    const perron_columns *columns = &list->columns;
    if (list->aligned) {
        remove_empty_fields(records);
    }
    if (records->count > 2 && !columns->header_line && !reader->options.columns) {
        perron_remove_arrow(records);
        if (perron_span_begins(perron_field(records, 2), "{")) {
            unwrap_attributes(records);
        }
    }
    if (records->count > columns->most) {
        return refuse_long_row(list);
    }
    if (!is_followed(list)) {
        list->unfollowed++;
        return true;
    }
    perron_span source = perron_field(records, columns->source);
    perron_span target = perron_field(records, columns->target);
    if (!source.length || !target.length) {
        return refuse_short_row(list, source.length > 0);
    }
    if (reader->share &&
        !(perron_share_check_id(reader, source) && perron_share_check_id(reader, target))) {
        return false;
    }
    keep_evidence(list, source, target);
    double weight = 0;
    return perron_read_weight(reader, perron_field(records, columns->weight), &weight) &&
           perron_builder_link(&reader->builder, source, target, weight, is_two_way(list));
}

static unsigned plain_lines(const perron_columns *columns) {
    size_t source = columns->source;
    if (source > 1 || columns->target != source + 1 || columns->type != PERRON_NO_COLUMN ||
        columns->follow != PERRON_NO_COLUMN || columns->weight == 0) {
        return 0;
    }
    bool weights = columns->weight == source + 2 && columns->most > source + 2;
    return PERRON_PLAIN_PAIRS | (weights ? PERRON_PLAIN_WEIGHTS : 0) |
           (source ? PERRON_PLAIN_ROW_NUMBERS : 0);
}

static bool read_rows(void *context) {
    edge_list *list = context;
    perron_reader *reader = list->reader;
    unsigned plain = plain_lines(&list->columns);
    reader->text->holding = false;
    while (perron_records_next(&reader->records) && read_row(list) &&
           (!plain || perron_read_plain_links(reader, plain, UINT64_MAX))) {
    }
    return !reader->text->status;
}

bool perron_check_not_empty(perron_reader *reader, uint64_t links, bool weighted, uint64_t nodes,
                            uint64_t unfollowed) {
    if (reader->options.weights && !weighted && links) {
        return PERRON_REFUSE_AT(reader->text, 0, "no row has a weight in column '%s'",
                                reader->options.weights);
    }
    return links || nodes || reader->options.nodes ||
           PERRON_REFUSE_AT(reader->text, 0, "%s",
                            unfollowed ? "no row is a followed hyperlink"
                                       : "the file is empty of links");
}

bool perron_read_edges(perron_reader *reader) {
    perron_builder *builder = &reader->builder;
    edge_list list = {reader};
    perron_counts counts = {0};
    if (!perron_records_sniff(&reader->records) || !perron_find_columns(reader, &list.columns)) {
        return false;
    }
    const perron_columns *columns = &list.columns;
    bool in_order = columns->source == 0 && columns->target == 1;
    bool all_used = columns->most == 2 || (columns->most == 3 && columns->weight == 2);
    list.aligned = in_order && all_used && is_aligned_with_tabs(&reader->records);
    list.audit = is_audit(&reader->records, columns);
    if (in_order && !columns->header_line && !perron_counts_begin(reader, &counts)) {
        return false;
    }
    if (reader->share) {
        return perron_share_edges(reader, columns, &counts, read_rows, &list);
    }
    if (!read_rows(&list) || !perron_check_missing(reader, &list.first, list.bare_na) ||
        !perron_check_comments(reader) || !perron_counts_end(reader, &counts) ||
        !perron_builder_settle(builder) || !perron_check_top(reader, columns, &list.first)) {
        return false;
    }
    if (list.unfollowed) {
        perron_note(reader, "%" PRIu64 " row%s skipped as not followed hyperlinks", list.unfollowed,
                    perron_plural(list.unfollowed));
    }
    return perron_check_not_empty(reader, perron_builder_links(builder), builder->weight,
                                  builder->nodes, list.unfollowed);
}
