/* The fast path, for lines such as "17 4" and "17,4,0.25". It reads eight digits at a time. */
#include "core/machine.h"
#include "io/numbers.h"
#include "io/reader.h"

enum {
    BATCH = 512,
    MOST_DIGITS = 19,
};

typedef struct line_form {
    char separator, other_separator; /* the same, but for space and tab */
    bool pairs, weights;
    bool points;          /* a weight may have a decimal point */
    uint64_t first, last; /* the ids in range */
} line_form;

/* Eight characters, the first in the low byte, with '0' taken from each. */
PERRON_KERNEL uint64_t load_digits(const char *text) {
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word ^ 0x3030303030303030;
}

/* The top bit of the first byte over 9, and perhaps of later bytes. */
PERRON_KERNEL uint64_t non_digits(uint64_t word) {
    return (word | (word + 0x7676767676767676)) & 0x8080808080808080;
}

/* Joins neighbours: eight digits make four pairs, then two fours, then one number. */
PERRON_KERNEL uint64_t value_of(uint64_t word) {
    word = ((word * (1 + (10 << 8))) >> 8) & 0x00ff00ff00ff00ff;
    word = ((word * (1 + (100 << 16))) >> 16) & 0x0000ffff0000ffff;
    return (word * (1 + (10000ULL << 32))) >> 32;
}

static const char *scan_long_id(const char *text, uint64_t *id) {
    static const uint64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    const char *at = text;
    uint64_t value = 0;
    uint64_t word = load_digits(at);
    for (; !non_digits(word); word = load_digits(at += 8)) {
        value = value * 100000000 + value_of(word);
    }
    unsigned length = (unsigned)__builtin_ctzll(non_digits(word)) / 8;
    *id = value * powers[length] + value_of(word << 8 << (56 - 8 * length));
    perron_span digits = {text, (size_t)(at + length - text)};
    bool fits = digits.length <= MOST_DIGITS || perron_parse_count(digits, id);
    return fits && *text != '0' ? at + length : NULL;
}

/* Returns the end of an id as perron_parse_id would read it, or NULL. */
PERRON_KERNEL const char *scan_id(const char *text, uint64_t *id) {
    uint64_t word = load_digits(text);
    uint64_t stops = non_digits(word);
    if (__builtin_expect(!stops, 0)) {
        return scan_long_id(text, id);
    }
    unsigned top = (unsigned)__builtin_ctzll(stops);
    unsigned length = top / 8;
    if (__builtin_expect(length == 0 || (*text == '0' && length > 1), 0)) {
        return NULL;
    }
    *id = value_of(word << (71 - top));
    return text + length;
}

/* Passes a separator and its padding, or returns NULL. */
PERRON_KERNEL const char *pass_separator(const line_form *form, const char *at) {
    if (*at != form->separator && *at != form->other_separator) {
        return NULL;
    }
    do {
        at++;
    } while (__builtin_expect(*at == ' ' || (*at == '\t' && form->separator == PERRON_BLANKS), 0));
    return at;
}

/* Returns the start of the next line, or NULL if this one goes on. */
PERRON_KERNEL const char *pass_line_end(const char *at) {
    if (__builtin_expect(*at == '\n', 1)) {
        return at + 1;
    }
    at += *at == ' ';
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

PERRON_KERNEL const char *scan_weight(const line_form *form, const char *at, double *weight) {
    uint64_t whole = 0;
    const char *end = scan_id(at, &whole);
    if (end && *end <= ' ' && whole <= UINT32_MAX) {
        *weight = (double)(uint32_t)whole;
        return end;
    }
    return form->points ? perron_scan_decimal(at, weight) : NULL;
}

typedef struct batch {
    size_t count;
    uint64_t from[BATCH], to[BATCH];
    double weight[BATCH];
} batch;

/* Reads lines that all have a weight, or all have none. Returns the start of the first other. */
PERRON_KERNEL const char *scan_lines(line_form form, bool weighted, const char *line,
                                     const char *end, size_t most, batch *links) {
    size_t k = 0;
    for (; k < most && line < end; k++) {
        const char *at = scan_id(line, &links->from[k]);
        if (!at || !(at = pass_separator(&form, at)) || !(at = scan_id(at, &links->to[k]))) {
            break;
        }
        if (weighted && (!(at = pass_separator(&form, at)) ||
                         !(at = scan_weight(&form, at, &links->weight[k])))) {
            break;
        }
        if (!(at = pass_line_end(at)) || links->from[k] - form.first > form.last - form.first ||
            links->to[k] - form.first > form.last - form.first) {
            break;
        }
        line = at;
    }
    links->count = k;
    return line;
}

static line_form form_of(const perron_reader *reader, unsigned allowed) {
    const perron_builder *builder = &reader->builder;
    char separator = reader->records.separator;
    bool declared = builder->ids == PERRON_IDS_DECLARED;
    return (line_form){
        .separator = separator,
        .other_separator = (char)(separator == PERRON_BLANKS ? '\t' : separator),
        .pairs = allowed & PERRON_PLAIN_PAIRS,
        .weights = allowed & PERRON_PLAIN_WEIGHTS,
        .points = separator != ';', /* where one may mark thousands */
        .first = builder->first,
        .last = declared ? builder->first + builder->nodes - 1 : UINT64_MAX,
    };
}

/* Returns how many lines it took. */
static size_t take_batch(perron_reader *reader, line_form form, size_t most) {
    perron_text *text = reader->text;
    const char *line = text->window + text->place.at;
    const char *end = text->window + text->whole;
    batch links;
    links.count = 0;
    if (form.pairs) {
        line = scan_lines(form, false, line, end, most, &links);
    }
    bool weighted = form.weights && !links.count;
    if (weighted) {
        line = scan_lines(form, true, line, end, most, &links);
    }
    text->place = (perron_place){(size_t)(line - text->window), text->place.line + links.count};
    weighted &= !reader->options.graph.ignore_weights;
    perron_link_batch found = {links.count, {links.from, links.to}, weighted ? links.weight : NULL};
    return links.count && perron_builder_add_batch(&reader->builder, &found) ? links.count : 0;
}

bool perron_read_plain_links(perron_reader *reader, unsigned allowed, uint64_t most) {
    perron_text *text = reader->text;
    perron_builder *builder = &reader->builder;
    if (builder->ids == PERRON_IDS_TEXT) {
        return !text->status;
    }
    line_form form = form_of(reader, allowed);
    while (!text->status && (text->place.at < text->whole || perron_text_fill(text))) {
        uint64_t wanted = most - perron_builder_links(builder);
        if (!take_batch(reader, form, wanted < BATCH ? wanted : BATCH)) {
            break;
        }
    }
    return !text->status;
}
