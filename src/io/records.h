/* Splits lines into fields, passing over comments and empty rows. */
#ifndef PERRON_IO_RECORDS_H
#define PERRON_IO_RECORDS_H

#include "io/text.h"
#include "perron/labels.h"

/* As a separator: any run of spaces and tabs. */
#define PERRON_BLANKS ' '

/* Readers look this far ahead to learn a file's layout. */
#define PERRON_SAMPLE 64

typedef struct perron_records {
    perron_text_window text;
    char separator;
    bool close_call;             /* another mark is on as many lines */
    bool hashes_are_labels;      /* as in `#tag #other` */
    const perron_labels *labels; /* if set, a line that begins with one of them is no comment */

    perron_span line; /* where the record begins, trimmed; not valid if a field runs over lines */
    perron_span *fields; /* trimmed and unquoted, valid until the next record */
    size_t count;        /* up to the last that is not empty */
    size_t width;        /* with the empty ones at the end */

    uint64_t doubtful_comment; /* the first comment line that could begin with a label, or 0 */
    uint64_t doubtful_comments;
    bool saw_comma, saw_point; /* in weights, where one may be a mark of thousands */

    size_t field_capacity;
    char *unquoted;
    size_t unquoted_length, unquoted_capacity;
} perron_records;

/* The caller closes the records, after a failure too. Closing returns the status. */
bool perron_records_open(perron_records *records, const perron_origin *origin, const char *name,
                         perron_error *error);
perron_status perron_records_close(perron_records *records);

/* Chooses the separator from the first lines, and leaves the text holding at the first of them. */
bool perron_records_sniff(perron_records *records);

/* False at the end, or on a failure. */
bool perron_records_next(perron_records *records);

/* The same, when `seen` records of a sample have been read: false too if that is enough. */
bool perron_records_sample(perron_records *records, size_t seen);

/* Sets the fields from a line, and from more if a quoted field runs on (fields.c). */
bool perron_records_split(perron_records *records, perron_span line);

/* Goes back to a place that the text is holding. */
void perron_records_rewind(perron_records *records, perron_text_place place);

/* Whether a word follows straight after the mark that begins a comment. */
static inline bool perron_is_glued(perron_span comment) {
    return comment.length > 1 && !strchr(" \t#%-=", comment.text[1]);
}

static inline bool perron_is_hashtag(perron_span field) {
    return perron_is_glued(field) && field.text[0] == '#';
}

/* As in `a -> b`. */
static inline bool perron_is_arrow(perron_span field) {
    static const char *const arrows[] = {"->", "-->", "=>", "→", NULL};
    return field.length <= 3 && perron_span_among(field, arrows);
}

/* What a spreadsheet shows for a formula that fails. */
static inline bool perron_is_cell_error(perron_span field) {
    static const char *const errors[] = {"#N/A",    "#REF!", "#VALUE!", "#NAME?",
                                         "#DIV/0!", "#NUM!", NULL};
    return field.length && field.text[0] == '#' && perron_span_among(field, errors);
}

/* R's word for a missing value. */
static inline bool perron_is_na(perron_span field) {
    return field.length == 2 && field.text[0] == 'N' && field.text[1] == 'A';
}

/* Whether a trimmed line that is not empty is a comment. */
bool perron_is_comment(const perron_records *records, perron_span line);

/* A field, or an empty one if the record is too short. */
static inline perron_span perron_field(const perron_records *records, size_t index) {
    return index < records->count ? records->fields[index] : (perron_span){"", 0};
}

/* Removes the second field if it is an arrow. */
void perron_remove_arrow(perron_records *records);

/* Where blanks separate the fields, a name may run from field `index` to the end of the line. */
perron_span perron_records_rest(const perron_records *records, size_t index);

typedef enum perron_kind {
    PERRON_EMPTY,
    PERRON_INTEGER,
    PERRON_NUMBER, /* any other */
    PERRON_URL,
    PERRON_WORD,
} perron_kind;

perron_kind perron_kind_of(perron_span field);

/* Reads a number, or fails. A weight must also be finite and not negative. */
bool perron_records_number(perron_records *records, perron_span field, double *number);
bool perron_records_weight(perron_records *records, perron_span field, double *weight);

#endif
