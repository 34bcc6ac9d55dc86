#include "io/scan.h"

#include "core/labels.h"
#include "io/digits.h"
#include "io/numbers.h"
#include "io/records.h"

#define RARELY(condition) __builtin_expect((condition), 0)

enum {
    MOST_DIGITS = 19, /* that always fit 64 bits */
    LOOKUPS = 64,
};

static const char *scan_long_id(const char *text, uint64_t *id) {
    uint64_t number = 0;
    perron_span digits = {text, (size_t)(perron_scan_digits(text, &number) - text)};
    *id = number;
    bool fits = digits.length <= MOST_DIGITS || perron_parse_count(digits, id);
    return fits && *text != '0' ? text + digits.length : NULL;
}

/* Returns the end of an id as perron_parse_id would read it, or NULL. */
PERRON_KERNEL const char *scan_id(const char *text, uint64_t *id) {
    uint64_t digits = perron_load_digits(text);
    uint64_t stops = perron_non_digits(digits);
    if (RARELY(!stops)) {
        return scan_long_id(text, id);
    }
    unsigned top = (unsigned)__builtin_ctzll(stops);
    unsigned length = top / 8;
    if (RARELY(length == 0 || (RARELY((digits & 0xff) == 0) && length > 1))) {
        return NULL;
    }
    *id = perron_join_digits(digits << (71 - top));
    return text + length;
}

/* The top bit of the first byte below `limit`, and perhaps of later bytes. */
PERRON_KERNEL uint64_t bytes_below(uint64_t word, unsigned char limit) {
    return (word - PERRON_EACH_BYTE(limit)) & ~word & PERRON_EACH_BYTE(0x80);
}

/* Finds the next separator, quote or control code. A line's end is one. */
PERRON_KERNEL const char *find_stop(const perron_line_form *form, const char *at) {
    for (;; at += 8) {
        uint64_t word = perron_load_word(at);
        /* Blanks and quotes are so near the control codes that one test takes them all, with '!'.
         */
        uint64_t stops = form->separator == PERRON_BLANKS
                             ? bytes_below(word, '"' + 1)
                             : bytes_below(word, ' ') |
                                   bytes_below(word ^ PERRON_EACH_BYTE('"'), 1) |
                                   bytes_below(word ^ PERRON_EACH_BYTE(form->separator), 1);
        if (stops) {
            return at + __builtin_ctzll(stops) / 8;
        }
    }
}

/* Leaves alone what could be a comment, a ruling, an arrow, a missing value, or a label with
 * padding. */
PERRON_KERNEL const char *scan_label(const perron_line_form *form, const char *text,
                                     const char *base, uint64_t *id) {
    bool quoted = *text == '"';
    text += quoted;
    const char *end = find_stop(form, text);
    perron_span label = {text, (size_t)(end - text)};
    if (RARELY(!label.length || (*end == '"') != quoted || perron_is_na(label))) {
        return NULL;
    }
    if (RARELY((signed char)*text < '0' || *text == '=' || (signed char)end[-1] <= ' ') &&
        (*text == '#' || *text == '%' || (*text == '-' && text[1] == '-') ||
         perron_is_arrow(label) || perron_span_trim(label).length != label.length)) {
        return NULL;
    }
    *id = (uint64_t)label.length << 32 | (uint64_t)(text - base);
    return end + quoted;
}

/* Passes a separator and its padding, or returns NULL. */
PERRON_KERNEL const char *pass_separator(const perron_line_form *form, const char *at) {
    if (*at != form->separator && *at != form->other_separator) {
        return NULL;
    }
    do {
        at++;
    } while (RARELY(*at == ' ' || (*at == '\t' && form->separator == PERRON_BLANKS)));
    return at;
}

/* Returns the start of the next line, or NULL if this one goes on. */
PERRON_KERNEL const char *pass_line_end(const char *at) {
    if (at[0] == '\n') {
        return at + 1;
    }
    if (at[1] == '\n' && (at[0] == '\r' || at[0] == ' ')) {
        return at + 2;
    }
    return memcmp(at, " \r\n", 3) == 0 ? at + 3 : NULL;
}

PERRON_KERNEL const char *scan_weight(const perron_line_form *form, const char *at,
                                      double *weight) {
    uint64_t whole = 0;
    const char *end = scan_id(at, &whole);
    if (end && *end <= ' ' && whole <= UINT32_MAX) {
        *weight = (double)(uint32_t)whole;
        return end;
    }
    /* Between semicolons, a point may mark thousands. */
    return form->separator == ';' ? NULL : perron_scan_decimal(at, weight);
}

PERRON_KERNEL const char *scan_node(const perron_line_form *form, bool text, const char *at,
                                    const char *base, uint64_t *id) {
    if (text) {
        return scan_label(form, at, base, id);
    }
    at = scan_id(at, id);
    return at && *id - form->first <= form->last - form->first ? at : NULL;
}

/* R puts it in quotes. */
PERRON_KERNEL const char *pass_row_number(const perron_line_form *form, const char *at) {
    uint64_t number = 0;
    bool quoted = *at == '"';
    at = scan_id(at + quoted, &number);
    return at && (*at == '"') == quoted ? pass_separator(form, at + quoted) : NULL;
}

PERRON_KERNEL void scan_lines(perron_line_form form, bool text, bool weighted, bool numbered,
                              perron_piece *piece) {
    const char *base = piece->begin;
    const char *end = piece->end;
    const char *line = base;
    size_t k = 0;
    for (; line < end; k++) {
        const char *at = numbered ? pass_row_number(&form, line) : line;
        at = at ? scan_node(&form, text, at, base, &piece->ids[0][k]) : NULL;
        at = at ? pass_separator(&form, at) : NULL;
        at = at ? scan_node(&form, text, at, base, &piece->ids[1][k]) : NULL;
        if (weighted) {
            at = at ? pass_separator(&form, at) : NULL;
            at = at ? scan_weight(&form, at, &piece->weight[k]) : NULL;
        }
        at = at ? pass_line_end(at) : NULL;
        if (RARELY(!at)) {
            break;
        }
        line = at;
    }
    piece->stop = line;
    piece->count = k;
    piece->weighted = weighted;
}

/* URLs that differ mostly do so near their ends, which saves a call. */
static inline bool repeats(perron_span label, perron_span last) {
    return label.length == last.length &&
           (label.length < 8 || perron_load_word(label.text + label.length - 8) ==
                                    perron_load_word(last.text + label.length - 8)) &&
           perron_span_equal(label, last);
}

/* Most files list a node's links together, so a label that repeats is looked up once. */
static void find_nodes(const perron_labels *labels, const perron_piece *piece, uint64_t *ids,
                       size_t count) {
    perron_label_query queries[LOOKUPS];
    uint8_t query_of[LOOKUPS];
    size_t asked = 0;
    perron_span last = {""};
    for (size_t k = 0; k < count; k++) {
        perron_span label = perron_new_label(piece, ids[k]);
        if (!repeats(label, last)) {
            queries[asked++] = (perron_label_query){label.text, label.length};
        }
        query_of[k] = (uint8_t)(asked - 1);
        last = label;
    }
    perron_labels_find_many(labels, queries, asked);
    for (size_t k = 0; k < count; k++) {
        uint32_t node = queries[query_of[k]].node;
        ids[k] = node == PERRON_NO_NODE ? ids[k] : node;
    }
}

PERRON_KERNEL void scan_either_kind(const perron_line_form *form, bool text, bool numbered,
                                    perron_piece *piece) {
    piece->count = 0;
    if (form->pairs) {
        scan_lines(*form, text, false, numbered, piece);
    }
    if (form->weights && !piece->count) {
        scan_lines(*form, text, true, numbered, piece);
    }
}

void perron_scan_piece(const perron_line_form *form, perron_piece *piece) {
    if (form->row_numbers) {
        scan_either_kind(form, form->labels != NULL, true, piece);
    } else if (form->labels) {
        scan_either_kind(form, true, false, piece);
    } else {
        scan_either_kind(form, false, false, piece);
    }
    for (size_t done = 0; form->labels && done < piece->count; done += LOOKUPS) {
        size_t count = piece->count - done < LOOKUPS ? piece->count - done : LOOKUPS;
        find_nodes(form->labels, piece, piece->ids[0] + done, count);
        find_nodes(form->labels, piece, piece->ids[1] + done, count);
    }
}
