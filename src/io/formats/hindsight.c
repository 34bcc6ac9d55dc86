/* Once the nodes are known, they show whether a line was rightly taken for a header, a title, a
 * link or a comment. */
#include <inttypes.h>

#include "io/formats/columns.h"
#include "io/label.h"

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

/* Whether the first link joins two words that the rest, though well connected, never use. */
static bool first_link_stands_apart(const perron_builder *builder) {
    size_t links = perron_builder_links(builder);
    if (builder->ids != PERRON_IDS_TEXT || builder->weight || links < 3 ||
        links + 2 < perron_labels_count(builder->labels)) {
        return false;
    }
    const uint32_t *from = builder->arrays[PERRON_FROM].node;
    const uint32_t *to = builder->arrays[PERRON_TO].node;
    for (size_t k = 1; k < links; k++) {
        if (from[k] < 2 || to[k] < 2) {
            return false;
        }
    }
    for (uint32_t node = 0; node < 2; node++) {
        perron_span label = perron_label_of(builder->labels, node, NULL);
        if (label.length < 2 || perron_kind_of(label) != PERRON_WORD) {
            return false;
        }
    }
    return from[0] != to[0];
}

static bool check_first_link(perron_reader *reader, uint64_t line) {
    if (!first_link_stands_apart(&reader->builder)) {
        return true;
    }
    if (reader->records.separator == PERRON_BLANKS) {
        perron_note(reader, "line %" PRIu64 " read as a link (see --header)", line);
        return true;
    }
    return PERRON_REFUSE_AT(reader->text, line,
                            "no other line names these two nodes, so this could be a header; say "
                            "--header yes or --header no");
}

/* pandas writes a column of ids as 7.0 once it has had a gap in it. */
static void note_whole_numbers(perron_reader *reader) {
    const perron_builder *builder = &reader->builder;
    uint32_t count = builder->ids == PERRON_IDS_TEXT ? perron_labels_count(builder->labels) : 0;
    for (uint32_t node = 0, twin = 0; node < count && node < PERRON_SAMPLE; node++) {
        const char *label = perron_labels_get(builder->labels, node, NULL);
        size_t digits = strspn(label, "0123456789");
        if (strcmp(label + digits, ".0") == 0 &&
            perron_labels_find(builder->labels, label, digits, &twin, NULL) == PERRON_OK) {
            perron_note(reader, "%.*s and %s are two nodes", (int)digits, label, label);
            return;
        }
    }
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

bool perron_check_top(perron_reader *reader, const perron_columns *columns, uint64_t first_link) {
    note_whole_numbers(reader);
    return check_brackets(reader, first_link) &&
           (reader->options.header ||
            (check_header(reader, columns) &&
             (columns->header_line || check_first_link(reader, first_link))));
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
