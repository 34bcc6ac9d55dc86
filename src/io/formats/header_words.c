/* The words that people head their columns with. */
#include "io/formats/header.h"
#include "io/numbers.h"

#define NONE PERRON_NO_COLUMN
#define WIDEST_HEADER 16384 /* the columns of a spreadsheet */

/* Whether a column's name is `word`, perhaps followed as in "FromNodeId" or "Source URL". */
static bool spells(perron_span field, const char *word) {
    static const char *const endings[] = {"",      "id",  "node", "nodeid",  "vertex", "name",
                                          "label", "url", "page", "pageurl", "s",      NULL};
    char letters[32];
    size_t length = 0;
    for (size_t k = 0; k < field.length; k++) {
        if (length == sizeof letters) {
            return false;
        }
        letters[length] = field.text[k];
        length += !strchr(" _-.:", field.text[k]);
    }
    perron_span name = {letters, length};
    return perron_span_begins(name, word) &&
           perron_span_among(perron_span_from(name, strlen(word)), endings);
}

size_t perron_column_called(const perron_records *records, const char *word) {
    for (size_t k = 0; k < records->count; k++) {
        if (perron_span_is(records->fields[k], word)) {
            return k;
        }
    }
    for (size_t k = 0; k < records->count; k++) {
        if (spells(records->fields[k], word)) {
            return k;
        }
    }
    return NONE;
}

/* Site audits also have a column "Target", for the window that a link opens in. So it comes last.
 */
bool perron_find_known_names(const perron_records *records, size_t *source, size_t *target) {
    static const char *const pairs[][2] = {
        {"source", "destination"}, {"from", "to"},
        {"source", "target"},      {"src", "dst"},
        {"src", "dest"},           {"src", "tgt"},
        {"source", "dest"},        {"origin", "destination"},
        {"citing", "cited"},       {"follower", "followee"},
        {"follower", "followed"},  {"linksource", "linktarget"},
    };
    for (size_t k = 0; records->count <= WIDEST_HEADER && k < sizeof pairs / sizeof *pairs; k++) {
        *source = perron_column_called(records, pairs[k][0]);
        *target = *source == NONE ? NONE : perron_column_called(records, pairs[k][1]);
        if (*target != NONE) {
            return true;
        }
    }
    return false;
}

/* Such a row is no link, even if it lacks a source or a target. */
static bool names_weights(const perron_records *records) {
    static const char *const ends[] = {"source", "target", "from", "to", "src", "dst", NULL};
    perron_span first = records->fields[0];
    perron_span second = perron_field(records, 1);
    return (perron_span_is(first, "weight") && perron_span_among(second, ends)) ||
           (perron_span_is(second, "weight") && perron_span_among(first, ends));
}

size_t perron_weight_column(const perron_records *records) {
    size_t found = perron_column_called(records, "weight");
    found = found == NONE ? perron_column_called(records, "edgeweight") : found;
    for (size_t k = 0; found == NONE && k < records->count; k++) {
        found = perron_span_begins(records->fields[k], "weight (") ? k : NONE;
    }
    return found == NONE && records->count > 2 ? perron_column_called(records, "w") : found;
}

bool perron_is_known_header(const perron_records *records) {
    size_t source = 0;
    size_t target = 0;
    return perron_find_known_names(records, &source, &target) || names_weights(records);
}

bool perron_is_column_numbers(const perron_records *records, size_t first) {
    bool counting = records->count >= first + 2;
    for (uint64_t k = first, number = 0; counting && k < records->count; k++) {
        counting = perron_parse_id(records->fields[k], &number) && number == k - first;
    }
    return counting;
}
