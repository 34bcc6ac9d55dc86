/* A line is cut at its separators, unless a field begins with a quote: then it is read by RFC 4180.
 * libcsv could do that, but conda-forge does not have it. */
#include "io/records.h"

#include <math.h>
#include <stdlib.h>

#include "core/memory.h"
#include "io/numbers.h"
#include "perron/read.h"

enum {
    SAMPLE_BYTES = 1 << 20,
    LEAST_SAMPLE = 3,
};

bool perron_records_open(perron_records *records, const perron_origin *origin, const char *name,
                         perron_error *error) {
    *records = (perron_records){.separator = PERRON_BLANKS};
    return perron_text_open(&records->text, origin, name, error);
}

perron_status perron_records_close(perron_records *records) {
    free(records->fields);
    free(records->unquoted);
    return perron_text_close(&records->text);
}

static inline bool add_field(perron_records *records, perron_span field) {
    if (records->width == records->field_capacity) {
        perron_span *grown = perron_grow(records->fields, &records->field_capacity,
                                         records->width + 1, sizeof *grown);
        if (!grown) {
            return PERRON_EXHAUSTED(&records->text);
        }
        records->fields = grown;
    }
    records->fields[records->width++] = field;
    return true;
}

/* Returns whether a field begins with a quote. The line is followed by its end in the window. */
static bool cut(perron_records *records, perron_span line, char separator) {
    const char *end = line.text + line.length;
    bool quoted = false;
    records->width = 0;
    for (const char *at = line.text; at <= end;) {
        const char *stop = separator == PERRON_BLANKS ? at + strcspn(at, " \t\r\n")
                                                      : memchr(at, separator, (size_t)(end - at));
        stop = stop ? stop : end;
        perron_span field = perron_span_trim((perron_span){at, (size_t)(stop - at)});
        at = stop + 1;
        if (field.length || separator != PERRON_BLANKS) {
            quoted |= field.length && field.text[0] == '"';
            if (!add_field(records, field)) {
                return false;
            }
        }
    }
    return quoted;
}

/* Quotes around fields that hold neither quotes nor separators need only be left out. */
static bool strip_simple_quotes(perron_records *records) {
    for (size_t k = 0; k < records->width; k++) {
        perron_span *field = &records->fields[k];
        if (field->length && field->text[0] == '"') {
            if (memchr(field->text + 1, '"', field->length - 1) !=
                field->text + field->length - 1) {
                return false;
            }
            *field = perron_span_trim((perron_span){field->text + 1, field->length - 2});
        }
    }
    return true;
}

/* Adds to the unquoted text. Fields are stored end to end, and point there once the record is
 * whole. */
static bool keep(perron_records *records, const char *text, size_t length) {
    char *grown = perron_grow(records->unquoted, &records->unquoted_capacity,
                              records->unquoted_length + length, sizeof(char));
    if (!grown) {
        return PERRON_EXHAUSTED(&records->text);
    }
    records->unquoted = grown;
    memcpy(grown + records->unquoted_length, text, length);
    records->unquoted_length += length;
    return true;
}

/* Takes a quoted field from the front of `rest`, which may run on over further lines. A
 * quote that stands alone between blanks is more likely a word. */
static bool take_quoted(perron_records *records, perron_span *rest) {
    bool lone = records->separator == PERRON_BLANKS && perron_is_blank(rest->text[1]);
    for (*rest = perron_span_from(*rest, 1);;) {
        const char *quote = memchr(rest->text, '"', rest->length);
        if (!quote) {
            if (lone || records->unquoted_length >= PERRON_MAX_LINE ||
                !keep(records, rest->text, rest->length) || !keep(records, "\n", 1) ||
                !perron_text_line(&records->text, rest)) {
                return false;
            }
            records->line = perron_span_of("");
            continue;
        }
        size_t length = (size_t)(quote - rest->text);
        size_t doubled = length + 1 < rest->length && quote[1] == '"';
        bool kept = keep(records, rest->text, length + doubled);
        *rest = perron_span_from(*rest, length + 1 + doubled);
        if (!kept || !doubled) {
            return kept;
        }
    }
}

/* Cuts by RFC 4180, but allows padding around a quoted field. False if the record breaks that. */
static bool cut_with_quotes(perron_records *records, perron_span rest) {
    bool blanks = records->separator == PERRON_BLANKS;
    const char *padding = records->separator == '\t' ? " " : " \t";
    const char stops[] = {records->separator, blanks ? '\t' : '\r', '\r', '\n', '\0'};
    for (records->width = records->unquoted_length = 0;; rest = perron_span_from(rest, 1)) {
        rest = perron_span_from(rest, strspn(rest.text, padding));
        size_t begin = records->unquoted_length;
        bool quoted = rest.length && rest.text[0] == '"';
        if (quoted && !take_quoted(records, &rest)) {
            return false;
        }
        size_t plain = strcspn(rest.text, stops);
        if ((quoted ? plain > strspn(rest.text, padding) : !keep(records, rest.text, plain)) ||
            ((quoted || plain || !blanks) &&
             !add_field(records, (perron_span){NULL, records->unquoted_length - begin}))) {
            return false;
        }
        rest = perron_span_from(rest, plain);
        if (!rest.length) {
            return true;
        }
    }
}

static void point_at_unquoted(perron_records *records) {
    const char *at = records->unquoted;
    for (size_t k = 0; k < records->width; k++) {
        size_t length = records->fields[k].length;
        records->fields[k] = perron_span_trim((perron_span){at, length});
        at += length;
    }
}

static bool unquote(perron_records *records, perron_span line) {
    perron_text_window *text = &records->text;
    uint64_t first = text->place.line;
    bool valid = cut_with_quotes(records, line);
    text->blamed = first;
    if (text->status) {
        return false;
    }
    if (valid) {
        point_at_unquoted(records);
        return true;
    }
    /* Between blanks and tabs, a title such as "Heroes"_(album) is usually not quoted further. */
    if (perron_is_blank(records->separator) && records->line.length &&
        perron_quotes_pair_up(line)) {
        cut(records, line, records->separator);
        return !text->status;
    }
    return PERRON_REFUSE(text, "a quote is not closed, or text follows it; a quote inside a "
                               "quoted field is written twice");
}

/* An escape stands for a mark, or begins a letter of several bytes. So %C3%89ire and %22Quoted%22
 * are labels, but %EDGES, %2024-05 and the disabled link %23 45 are comments. */
static bool is_percent_encoded(perron_span line) {
    const char *text = line.text + 1;
    if (strspn(text, "0123456789ABCDEFabcdef") < 2) {
        return false;
    }
    long byte = strtol((char[]){text[0], text[1], '\0'}, NULL, 16);
    if (byte > '~') {
        return text[2] == '%';
    }
    return byte && strchr("!\"#$%&'()*+,/:;<=>?@[\\]^`{|}", (int)byte) &&
           !strchr(" \t,;|\r\n", text[strspn(text, "0123456789")]);
}

static bool begins_with_label(const perron_labels *labels, perron_span line) {
    uint32_t node = 0;
    size_t length = strcspn(line.text, " \t,;|\r\n");
    return length > 1 && perron_labels_find(labels, line.text, length, &node, NULL) == PERRON_OK;
}

bool perron_is_comment(const perron_records *records, perron_span line) {
    if ((line.text[0] != '#' && line.text[0] != '%') ||
        (records->labels && begins_with_label(records->labels, line))) {
        return false;
    }
    if (line.text[0] == '%') {
        return !is_percent_encoded(line);
    }
    perron_span word = {line.text, perron_span_until(line, " \t,;|")};
    return !(records->hashes_are_labels && perron_is_hashtag(line)) && !perron_is_cell_error(word);
}

/* The line under the header of a Markdown or SQL table, or the fence around Markdown's code. */
static bool is_ruling(perron_span line) {
    if (line.text[0] == '`') {
        return perron_span_begins(line, "```") && perron_span_until(line, " \t,;|") == line.length;
    }
    return (line.text[0] == '-' || line.text[0] == '|') &&
           strspn(line.text, "-|+: ") >= line.length && perron_span_holds(line, "---");
}

/* Text copied from a web page may have no-break spaces where it had spaces. */
static bool cut_at_no_break_spaces(perron_records *records) {
    static const char space[] = "\u00a0";
    perron_span rest = records->line;
    for (records->width = 0; rest.length;) {
        const char *stop = memmem(rest.text, rest.length, space, strlen(space));
        size_t length = stop ? (size_t)(stop - rest.text) : rest.length;
        if (!add_field(records, (perron_span){rest.text, length})) {
            return false;
        }
        rest = perron_span_trim(perron_span_from(rest, length));
    }
    return true;
}

static bool split(perron_records *records, perron_span line) {
    char separator = records->separator;
    if (separator == '\t' && strspn(line.text, "0123456789. ") >= line.length) {
        separator = PERRON_BLANKS; /* numbers typed in among those of a tabbed file */
    }
    bool quoted = cut(records, line, separator);
    if (records->text.status) {
        return false;
    }
    if (separator == PERRON_BLANKS && records->width == 1 && !perron_span_holds(line, "\"")) {
        return cut_at_no_break_spaces(records);
    }
    for (size_t k = 1; separator == PERRON_BLANKS && !quoted && k < records->width; k++) {
        if (records->fields[k].length == 1 && records->fields[k].text[0] == '#') {
            records->width = k; /* a comment follows */
        }
    }
    return !quoted || strip_simple_quotes(records) || unquote(records, line);
}

bool perron_records_next(perron_records *records) {
    perron_span line;
    for (records->count = 0; !records->count;) {
        if (!perron_text_line(&records->text, &line)) {
            return false;
        }
        records->line = perron_span_trim(line);
        if (!records->line.length || is_ruling(records->line)) {
            continue;
        }
        if (perron_is_comment(records, records->line)) {
            if (perron_is_glued(records->line) && !records->doubtful_comments++) {
                records->doubtful_comment = records->text.place.line;
            }
            continue;
        }
        if (!split(records, line)) {
            return false;
        }
        records->count = records->width;
        while (records->count && !records->fields[records->count - 1].length) {
            records->count--;
        }
    }
    return true;
}

bool perron_records_sample(perron_records *records, size_t seen) {
    bool enough =
        seen >= PERRON_SAMPLE || (seen >= LEAST_SAMPLE && records->text.place.at > SAMPLE_BYTES);
    return !enough && perron_records_next(records);
}

void perron_records_rewind(perron_records *records, perron_place place) {
    records->text.place = place;
    records->doubtful_comment = records->doubtful_comments = 0;
}

void perron_remove_arrow(perron_records *records) {
    if (records->count > 1 && perron_is_arrow(records->fields[1])) {
        memmove(records->fields + 1, records->fields + 2,
                (--records->width - 1) * sizeof *records->fields);
        records->count--;
    }
}

perron_span perron_records_rest(const perron_records *records, size_t index) {
    perron_span first = perron_field(records, index);
    if (records->separator != PERRON_BLANKS || index >= records->count ||
        perron_span_holds(records->line, "\"")) {
        return first;
    }
    perron_span last = records->fields[records->count - 1];
    return (perron_span){first.text, (size_t)(last.text - first.text) + last.length};
}

perron_kind perron_kind_of(perron_span field) {
    uint64_t integer = 0;
    double number = 0;
    if (!field.length) {
        return PERRON_EMPTY;
    }
    if (perron_parse_count(field, &integer)) {
        return PERRON_INTEGER;
    }
    if (perron_parse_number(field, &number)) {
        return PERRON_NUMBER;
    }
    return perron_span_holds(field, "://") ? PERRON_URL : PERRON_WORD;
}

/* Such as 12,345, in which the mark could be decimal or could set off thousands. */
static bool could_be_thousands(perron_span field, char mark) {
    return field.length > 4 && field.length < 8 && field.text[0] != '0' &&
           field.text[field.length - 4] == mark;
}

bool perron_records_number(perron_records *records, perron_span field, double *number) {
    perron_text_window *text = &records->text;
    if (!perron_parse_number(field, number)) {
        return PERRON_REFUSE(text, "the weight '%.*s' is not a number", PERRON_SHOWN(field));
    }
    bool semicolons = records->separator == ';';
    records->saw_comma |= memchr(field.text, ',', field.length) != NULL;
    records->saw_point |= semicolons && could_be_thousands(field, '.');
    if (records->saw_comma && records->saw_point) {
        return PERRON_REFUSE(text,
                             "with '%.*s' the weights have both commas and points; "
                             "write them without marks of thousands",
                             PERRON_SHOWN(field));
    }
    return semicolons || !could_be_thousands(field, ',') ||
           PERRON_REFUSE(text,
                         "the comma in '%.*s' could be decimal or mark thousands; "
                         "write a point, or nothing",
                         PERRON_SHOWN(field));
}

bool perron_records_weight(perron_records *records, perron_span field, double *weight) {
    if (!perron_records_number(records, field, weight)) {
        return false;
    }
    if (!isfinite(*weight)) {
        return PERRON_REFUSE(&records->text, "the weight '%.*s' is not finite, or is out of range",
                             PERRON_SHOWN(field));
    }
    *weight += 0.0; /* turns −0 into 0 */
    return *weight >= 0 ||
           PERRON_REFUSE(&records->text, "the weight '%.*s' is negative", PERRON_SHOWN(field));
}
