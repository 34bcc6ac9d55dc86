/* A line is cut at its separators, unless a field begins with a quote: then it is read by RFC 4180.
 * libcsv could do that, but conda-forge does not have it. */
#include "core/memory.h"
#include "io/records.h"
#include "perron/read.h"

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
        if (!quote && lone) {
            return false;
        }
        if (!quote) {
            records->line = perron_span_of(""); /* the window may move */
            if (records->unquoted_length >= PERRON_MAX_LINE ||
                !keep(records, rest->text, rest->length) || !keep(records, "\n", 1) ||
                !perron_text_line(&records->text, rest)) {
                return false;
            }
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

bool perron_records_split(perron_records *records, perron_span line) {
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
