/* Finds the header, by its words, by the names that the user gives, or by contrast with the rows
 * below, and gives each column its role. Whatever stands above the header is a title. */
#include "io/formats/columns.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/formats/counts.h"
#include "io/formats/header.h"
#include "io/numbers.h"

#define NONE PERRON_NO_COLUMN

enum {
    SOURCE,
    TARGET,
    WEIGHT,
    ROLES,
};

/* What --columns and --weights give for each role: a name, a number or nothing. */
typedef struct picks {
    perron_span role[ROLES];
} picks;

static bool read_picks(perron_reader *reader, picks *picked) {
    const perron_read_options *options = &reader->options;
    *picked = (picks){0};
    const char *at = options->columns;
    bool valid = true;
    for (int role = SOURCE; at && role < ROLES; role++) {
        size_t length = strcspn(at, ",");
        picked->role[role] = perron_span_trim((perron_span){at, length});
        valid &= picked->role[role].length > 0;
        at = at[length] ? at + length + 1 : NULL;
    }
    if (options->columns && (!valid || at || !picked->role[TARGET].length)) {
        return PERRON_REFUSE_AT(reader->text, 0,
                                "--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT, not '%s'",
                                options->columns);
    }
    if (options->weights) {
        picked->role[WEIGHT] = perron_span_of(options->weights);
    }
    return true;
}

static size_t column_numbered(perron_span pick) {
    uint64_t number = 0;
    return perron_parse_count(pick, &number) && number > 0 ? (size_t)(number - 1) : NONE;
}

static bool is_name(perron_span pick) {
    return pick.length && column_numbered(pick) == NONE;
}

static size_t column_picked(const perron_records *records, perron_span pick) {
    size_t found = column_numbered(pick);
    for (size_t k = records->count; is_name(pick) && k-- > 0;) {
        if (perron_span_equal(records->fields[k], pick)) {
            return k;
        }
        found = perron_span_alike(records->fields[k], pick) ? k : found;
    }
    return found;
}

/* The first name among the picks that the record lacks, or NULL. */
static const perron_span *missing_pick(const perron_records *records, const picks *picked) {
    for (int role = SOURCE; role < ROLES; role++) {
        if (is_name(picked->role[role]) && column_picked(records, picked->role[role]) == NONE) {
            return &picked->role[role];
        }
    }
    return NULL;
}

static bool picks_names(const picks *picked) {
    return is_name(picked->role[SOURCE]) || is_name(picked->role[TARGET]) ||
           is_name(picked->role[WEIGHT]);
}

/* The header's place among the records, from 1, if its words give it away; otherwise 0. */
static size_t find_header_by_name(perron_records *records, const picks *picked) {
    for (size_t row = 0; row < PERRON_MOST_TITLES && perron_records_sample(records, row); row++) {
        if (picks_names(picked) ? !missing_pick(records, picked)
                                : perron_is_known_header(records)) {
            return row + 1;
        }
        if (perron_looks_like_id(perron_field(records, 0)) &&
            perron_looks_like_id(perron_field(records, 1))) {
            break;
        }
    }
    return 0;
}

/* pandas and R number the rows of a table, in a first column whose heading is empty. R's
 * write.table leaves that heading out, and shows itself by its quotes or by its name V1. */
static bool has_row_numbers(perron_records *records, bool *unheaded) {
    if (!perron_records_sample(records, 0) || records->count < 2) {
        return false;
    }
    *unheaded = records->fields[0].length > 0;
    size_t width = records->width + *unheaded;
    bool quoted = perron_span_begins(records->line, "\"");
    bool numbered = (!*unheaded && width > 2) || perron_span_is(records->fields[0], "V1") ||
                    (quoted && perron_kind_of(records->fields[0]) == PERRON_WORD);
    size_t row = 0;
    for (uint64_t number = 0, last = 0; numbered && perron_records_sample(records, row); row++) {
        numbered = records->width == width && perron_parse_count(records->fields[0], &number) &&
                   (!row || number > last || !*unheaded) &&
                   (!*unheaded || quoted == perron_span_begins(records->line, "\""));
        last = number;
    }
    return numbered && row > 0;
}

/* The rows below have made room for it. */
static void add_empty_heading(perron_records *records) {
    memmove(records->fields + 1, records->fields, records->count * sizeof *records->fields);
    records->fields[0] = perron_span_of("");
    records->count++;
    records->width++;
}

static void remember(char name[64], perron_span field) {
    (void)snprintf(name, 64, "%.*s", field.length < 64 ? (int)field.length : 0, field.text);
}

static void take_picks(const perron_records *records, const picks *picked,
                       perron_columns *columns) {
    size_t *roles[ROLES] = {&columns->source, &columns->target, &columns->weight};
    for (int role = SOURCE; role < ROLES; role++) {
        if (picked->role[role].length) {
            *roles[role] = column_picked(records, picked->role[role]);
        }
    }
}

static void note_unused_weights(perron_reader *reader, const perron_columns *columns) {
    static const char *const likely[] = {"value", "count", "strength", "n", "cost", "score", NULL};
    const perron_records *records = &reader->records;
    for (size_t k = 0; k < records->count; k++) {
        if (k != columns->source && k != columns->target && k != columns->type &&
            (perron_span_among(records->fields[k], likely) || (records->count == 3 && k == 2))) {
            perron_note(reader, "column '%.*s' not used (see --weights)",
                        PERRON_SHOWN(records->fields[k]));
            return;
        }
    }
}

static void find_audit_columns(const perron_records *records, perron_columns *columns) {
    bool typical = perron_column_called(records, "anchor") != NONE ||
                   perron_column_called(records, "anchortext") != NONE ||
                   perron_column_called(records, "statuscode") != NONE;
    size_t follow = perron_column_called(records, "follow");
    columns->audit = columns->type != NONE && (typical || follow != NONE);
    columns->follow = typical || columns->audit ? follow : NONE;
}

/* The record is the header. */
static bool read_names(perron_reader *reader, const picks *picked, perron_columns *columns) {
    const perron_records *records = &reader->records;
    const perron_read_options *options = &reader->options;
    columns->header_line = reader->text->blamed;
    columns->most = records->width;
    columns->weight = perron_weight_column(records);
    columns->type = perron_column_called(records, "type");
    size_t first = columns->source; /* past any row numbers */
    size_t count = records->count - first;
    size_t source = 0;
    size_t target = 0;
    bool known = perron_find_known_names(records, &source, &target);
    if (known) {
        columns->source = source;
        columns->target = target;
    }
    take_picks(records, picked, columns);
    if (options->columns && !picked->role[WEIGHT].length &&
        (columns->weight == columns->source || columns->weight == columns->target)) {
        columns->weight = NONE;
    }
    bool evident =
        count == 2 ? columns->weight == NONE : count == 3 && columns->weight == first + 2;
    evident |= count == 3 && perron_is_column_numbers(records, first);
    if (!known && !evident && !options->columns && options->header != PERRON_HEADER_YES) {
        return PERRON_REFUSE(
            reader->text,
            "this looks like a header, but names no source and target; pick them "
            "with --columns SOURCE,TARGET[,WEIGHT], or say --header no or --input matrix");
    }
    if (!known && count == 3 && columns->weight == NONE && !options->columns) {
        columns->weight = first + 2;
    }
    find_audit_columns(records, columns);
    if (!known && !options->columns) {
        perron_note(reader, "line %" PRIu64 " read as a header", columns->header_line);
    }
    if (columns->weight == NONE && !options->columns && !options->graph.ignore_weights) {
        note_unused_weights(reader, columns);
    }
    if (!perron_is_column_numbers(records, first)) {
        remember(columns->source_name, perron_field(records, columns->source));
        remember(columns->target_name, perron_field(records, columns->target));
    }
    return true;
}

static void pass_titles(perron_reader *reader, size_t titles, perron_columns *columns) {
    perron_records *records = &reader->records;
    for (size_t row = 0; row < titles && perron_records_next(records); row++) {
        columns->title_line = row ? columns->title_line : reader->text->blamed;
        if (!row && records->count > 1) {
            remember(columns->title_word, records->fields[0]);
        }
    }
    perron_note_titles(reader, titles);
}

static bool refuse_picks(perron_reader *reader, const picks *picked) {
    perron_records *records = &reader->records;
    if (reader->options.header == PERRON_HEADER_NO) {
        return PERRON_REFUSE_AT(reader->text, 0,
                                "with --header no, pick the columns by number, from 1");
    }
    while (perron_records_next(records) && records->count < 2) {
    }
    const perron_span *missing = missing_pick(records, picked);
    return PERRON_REFUSE(reader->text, "there is no column '%.*s' in '%.*s'",
                         PERRON_SHOWN(missing ? *missing : picked->role[SOURCE]),
                         PERRON_SHOWN(records->count ? records->line : perron_span_of("")));
}

static bool check_distinct(perron_reader *reader, const perron_columns *columns) {
    return (columns->source != columns->target && columns->weight != columns->source &&
            columns->weight != columns->target) ||
           PERRON_REFUSE_AT(reader->text, 0, "the source, target and weight need a column each");
}

static bool read_names_past_row_numbers(perron_reader *reader, const picks *picked, bool unheaded,
                                        perron_columns *columns) {
    if (!perron_records_next(&reader->records)) {
        return false;
    }
    if (unheaded) {
        add_empty_heading(&reader->records);
        perron_note(reader, "column 1 read as row numbers");
    }
    columns->source = 1;
    columns->target = 2;
    return read_names(reader, picked, columns) && check_distinct(reader, columns);
}

bool perron_find_columns(perron_reader *reader, perron_columns *columns) {
    perron_records *records = &reader->records;
    const perron_read_options *options = &reader->options;
    picks picked;
    if (!read_picks(reader, &picked)) {
        return false;
    }
    bool free_form = options->columns || options->weights || options->graph.ignore_weights;
    *columns = (perron_columns){.source = 0,
                                .target = 1,
                                .weight = options->columns ? NONE : 2,
                                .type = NONE,
                                .follow = NONE,
                                .most = free_form ? SIZE_MAX : 3};
    perron_text_place start = reader->text->place;
    size_t header = options->header == PERRON_HEADER_NO ? 0 : find_header_by_name(records, &picked);
    size_t titles = header ? header - 1 : 0;
    perron_records_rewind(records, start);
    if (!header && picks_names(&picked)) {
        return refuse_picks(reader, &picked);
    }
    bool unheaded = false;
    if (header <= 1 && options->header != PERRON_HEADER_NO && has_row_numbers(records, &unheaded)) {
        perron_records_rewind(records, start);
        return read_names_past_row_numbers(reader, &picked, unheaded, columns);
    }
    perron_records_rewind(records, start);
    if (!header) {
        take_picks(records, &picked, columns);
    }
    if (!header && options->header != PERRON_HEADER_NO) {
        header = perron_find_header_by_contrast(reader, columns, &titles);
        perron_records_rewind(records, start);
    }
    pass_titles(reader, titles, columns);
    start = reader->text->place;
    if (header && perron_records_next(records)) {
        if (!perron_could_be_counts(records)) {
            return read_names(reader, &picked, columns) && check_distinct(reader, columns);
        }
        perron_records_rewind(records, start);
    }
    return !reader->text->status && check_distinct(reader, columns);
}
