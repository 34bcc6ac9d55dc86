#include "io/records.h"

#include <stdlib.h>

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
        if (!perron_records_split(records, line)) {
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

void perron_records_rewind(perron_records *records, perron_text_place place) {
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
