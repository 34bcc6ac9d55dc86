/* Once the nodes are known, they show whether a line was rightly taken for a header, a title, a
 * link or a comment, and whether a label was rightly taken for a node. */
#include "io/formats/hindsight.h"

#include <inttypes.h>

#include "io/label.h"

/* With this many links, two for each node, a node that has only one is odd. */
enum {
    MANY_LINKS = 16
};

static bool is_node(const perron_builder *builder, const char *name) {
    uint32_t node = 0;
    return builder->ids == PERRON_IDS_TEXT && *name &&
           perron_labels_find(builder->labels, name, strlen(name), &node, NULL) == PERRON_OK;
}

static bool check_header(perron_reader *reader, const perron_columns *columns) {
    int nodes = is_node(&reader->builder, columns->source_name) +
                is_node(&reader->builder, columns->target_name);
    if (nodes == 2 || (nodes == 1 && columns->most == 2)) {
        return PERRON_REFUSE_AT(reader->text, columns->header_line,
                                "this looks like a header, but its words are also nodes below; "
                                "remove any repeat of it, or say --header yes or --header no");
    }
    return !is_node(&reader->builder, columns->title_word) ||
           PERRON_REFUSE_AT(reader->text, columns->title_line,
                            "this looks like a title, but '%s' is also a node; say --header yes "
                            "or --header no",
                            columns->title_word);
}

static bool is_named_again(const perron_builder *builder, int end) {
    const uint32_t *from = builder->arrays[PERRON_FROM].node;
    const uint32_t *to = builder->arrays[PERRON_TO].node;
    uint32_t node = builder->arrays[end].node[0];
    for (size_t k = 1; k < perron_builder_links(builder); k++) {
        if (from[k] == node || to[k] == node) {
            return true;
        }
    }
    return false;
}

/* Whether the first link joins two nodes that the rest, though well connected, never name. */
static bool first_link_stands_apart(const perron_builder *builder) {
    size_t links = perron_builder_links(builder);
    return links >= 3 && links + 2 >= builder->nodes && !is_named_again(builder, PERRON_FROM) &&
           !is_named_again(builder, PERRON_TO);
}

static bool first_link_joins_words(const perron_builder *builder) {
    if (builder->ids != PERRON_IDS_TEXT || builder->weight) {
        return false;
    }
    for (int end = PERRON_FROM; end <= PERRON_TO; end++) {
        perron_span label = perron_label_of(builder->labels, builder->arrays[end].node[0], NULL);
        if (label.length < 2 || perron_kind_of(label) != PERRON_WORD) {
            return false;
        }
    }
    return builder->arrays[PERRON_FROM].node[0] != builder->arrays[PERRON_TO].node[0];
}

/* The first line is 0,1. Most often that is a link, so only a node 0 that is out of place counts
 * against it. A pair on its own is in place if the ids go on from 2. */
static bool check_column_numbers(perron_reader *reader, uint64_t line) {
    const perron_builder *builder = &reader->builder;
    uint64_t links = perron_builder_links(builder);
    if (reader->records.separator == PERRON_BLANKS || is_named_again(builder, PERRON_FROM)) {
        return true;
    }
    uint32_t node = 0;
    bool apart = first_link_stands_apart(builder) &&
                 perron_labels_find(builder->labels, "2", 1, &node, NULL) != PERRON_OK;
    if (apart || (links >= MANY_LINKS && links / 2 >= builder->nodes)) {
        return PERRON_REFUSE_AT(reader->text, line,
                                "no other line names a node 0, so this could be pandas' header of "
                                "column numbers; say --header yes or --header no");
    }
    perron_note(reader, "line %" PRIu64 " read as a link (see --header)", line);
    return true;
}

static bool check_first_link(perron_reader *reader, const perron_first_link *first) {
    if (first->column_numbers) {
        return check_column_numbers(reader, first->line);
    }
    return !first_link_joins_words(&reader->builder) ||
           !first_link_stands_apart(&reader->builder) ||
           PERRON_REFUSE_AT(reader->text, first->line,
                            "no other line names these two nodes, so this could be a header; say "
                            "--header yes or --header no");
}

/* Python prints a link as (1, 2) or [1, 2]. */
static bool check_brackets(perron_reader *reader, uint64_t line) {
    const perron_builder *builder = &reader->builder;
    if (builder->ids != PERRON_IDS_TEXT || perron_labels_count(builder->labels) < 2) {
        return true;
    }
    const char *source = perron_labels_get(builder->labels, 0, NULL);
    const char *target = perron_labels_get(builder->labels, 1, NULL);
    bool opens = strspn(source, "([") && !strpbrk(source, ")]");
    return !opens || !strpbrk(target, ")]") || strpbrk(target, "([") ||
           PERRON_REFUSE_AT(reader->text, line,
                            "the brackets around this link would become part of its labels; "
                            "remove them");
}

bool perron_check_top(perron_reader *reader, const perron_columns *columns,
                      const perron_first_link *first) {
    return check_brackets(reader, first->line) &&
           (reader->options.header ||
            (check_header(reader, columns) &&
             (columns->header_line || !perron_builder_links(&reader->builder) ||
              check_first_link(reader, first))));
}

/* As in a list of countries, where NA is Namibia. */
static bool has_other_codes(const perron_labels *labels) {
    for (uint32_t node = 0; node < perron_labels_count(labels); node++) {
        const char *label = perron_labels_get(labels, node, NULL);
        if (strspn(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 2 && !label[2] &&
            strcmp(label, "NA") != 0) {
            return true;
        }
    }
    return false;
}

/* A label that is a spreadsheet's error, or is the only one among numbers and says "no value". */
static const char *find_gap(const perron_labels *labels) {
    static const char *const words[] = {"NaN", "Inf", "NULL", "None", "N/A", "<NA>", "\\N", NULL};
    const char *gap = NULL;
    bool numbers = true;
    for (uint32_t node = 0; node < perron_labels_count(labels); node++) {
        perron_span label = perron_label_of(labels, node, NULL);
        if (perron_is_cell_error(label)) {
            return label.text;
        }
        if (numbers && perron_span_among(label, words)) {
            gap = label.text;
        } else {
            numbers = numbers && perron_kind_of(label) <= PERRON_NUMBER;
        }
    }
    return numbers ? gap : NULL;
}

bool perron_check_missing(perron_reader *reader, const perron_first_link *first, uint64_t bare_na) {
    const perron_builder *builder = &reader->builder;
    if (builder->ids != PERRON_IDS_TEXT) {
        return true;
    }
    if (bare_na && (first->quoted || !has_other_codes(builder->labels))) {
        return PERRON_REFUSE_AT(reader->text, bare_na,
                                "NA is how R writes a missing value; remove such rows, or put "
                                "quotes around it if it is a name");
    }
    const char *gap = find_gap(builder->labels);
    return !gap ||
           PERRON_REFUSE_AT(
               reader->text, builder->first_text,
               "the node '%s' stands for a missing value; remove the rows that have it", gap);
}

bool perron_check_comments(perron_reader *reader) {
    const perron_records *records = &reader->records;
    const perron_labels *labels = reader->builder.labels;
    if (!records->doubtful_comments || reader->builder.ids != PERRON_IDS_TEXT) {
        return true;
    }
    for (uint32_t node = 0; node < perron_labels_count(labels); node++) {
        perron_span label = perron_label_of(labels, node, NULL);
        if (label.length && perron_is_comment(records, label)) {
            return PERRON_REFUSE_AT(reader->text, records->doubtful_comment,
                                    "this could be a comment, or begin with a label like '%.*s'; "
                                    "put a space after a comment's mark, or quotes around a label",
                                    PERRON_SHOWN(label));
        }
    }
    perron_note(reader, "line %" PRIu64 "%s read as a comment", records->doubtful_comment,
                records->doubtful_comments > 1 ? " and others like it" : "");
    return true;
}
