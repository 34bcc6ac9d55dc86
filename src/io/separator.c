/* Chooses the separator. Each of the first lines votes for the marks that could part its fields;
 * one that has half the votes wins, and otherwise blanks do. */
#include "io/numbers.h"
#include "io/records.h"

enum {
    VOTERS = 2000,
    VOTING_BYTES = 1 << 18,
    MARKS = 4,
    TAB = 0,
};

static const char marks[MARKS + 1] = "\t|;,"; /* a tie goes to the steadier, then the earlier */

typedef struct ballot {
    size_t lines;
    size_t votes[MARKS];
    size_t changes[MARKS], last_fields[MARKS]; /* in the number of fields, from line to line */
    bool tabs_matter;  /* a line with tabs has a field that is empty or holds a space */
    bool tabless_pair; /* a line without tabs has two words */
    size_t tagged_pairs;
} ballot;

/* Takes the text up to the next of `stops` off the front of `line`. */
static perron_span take(perron_span *line, const char *stops) {
    size_t length = 0;
    for (bool quoted = false; length < line->length; length++) {
        char c = line->text[length];
        quoted ^= c == '"' && (quoted || line->text[0] == '"');
        if (!quoted && strchr(stops, c)) {
            break;
        }
    }
    perron_span taken = {line->text, length};
    *line = perron_span_trim(perron_span_from(*line, length + (length < line->length)));
    return perron_span_trim(taken);
}

static bool is_number(perron_span field) {
    perron_kind kind = perron_kind_of(field);
    return kind == PERRON_INTEGER || kind == PERRON_NUMBER;
}

static bool is_one_url(perron_span word) {
    const char *scheme = memmem(word.text, word.length, "://", 3);
    return scheme && perron_span_until(word, ",;|\"") > (size_t)(scheme - word.text) &&
           !strchr(marks, word.text[word.length - 1]);
}

/* Marks inside URLs or NetworkX's attributes, and decimal commas, separate nothing. */
static bool plainly_parted_by_blanks(perron_span line) {
    perron_span first = take(&line, " \t");
    perron_span second = take(&line, " \t");
    bool numbered = perron_kind_of(first) == PERRON_INTEGER;
    if (((numbered || is_one_url(first)) && is_one_url(second)) || perron_span_begins(line, "{'")) {
        return true;
    }
    bool unmarked = perron_span_until(first, ",;|") == first.length &&
                    perron_span_until(second, ",;|") == second.length;
    return (unmarked && is_number(line)) ||
           (numbered && is_number(second) && is_number(take(&line, " \t")));
}

static void vote_for_tab(ballot *box, perron_span line) {
    size_t fields = 0;
    bool spaced = false;
    box->tabs_matter |= perron_span_holds(line, "\t\t");
    for (; line.length; fields++) {
        perron_span field = take(&line, "\t");
        if (line.length && field.length && strchr(";,|", field.text[field.length - 1]) && !fields) {
            return; /* the tab only pads another mark */
        }
        perron_span first = take(&field, " ");
        if (field.length && is_number(first) && is_number(field)) {
            return;
        }
        spaced |= field.length > 0;
    }
    box->votes[TAB] += fields > 1;
    box->tabs_matter |= spaced && fields > 1;
    box->tabless_pair |= spaced && fields == 1;
}

/* Quotes belong around a whole field. One that opens after a blank or a mark suggests that this,
 * and not the mark being tried, is the separator. */
static bool quotes_fit(perron_span field) {
    const char *quote = memchr(field.text, '"', field.length);
    if (quote != field.text) {
        return !quote || !strchr(" \t;,|", quote[-1]) || field.text[field.length - 1] != '"';
    }
    for (size_t k = 1; k + 1 < field.length; k++) {
        if (field.text[k] == '"' && field.text[++k] != '"') {
            return false;
        }
    }
    return true;
}

/* Returns 0 if the mark does not part the line. */
static size_t count_fields(perron_span line, char mark) {
    const char stops[] = {mark, '\0'};
    bool contested = perron_span_until(line, mark == ',' ? " \t|" : "") < line.length;
    size_t fields = line.text[line.length - 1] == mark;
    for (bool first = true; line.length; first = false) {
        perron_span field = take(&line, stops);
        if (!quotes_fit(field)) {
            return 0;
        }
        /* Wikipedia's titles, such as Paris,_Texas, are seldom quoted. */
        fields += first || !contested || !perron_span_begins(field, "_");
    }
    return fields > 1 ? fields : 0;
}

static void vote(ballot *box, perron_span line) {
    box->lines += perron_span_until(line, " \t;,|") < line.length; /* a lone word abstains */
    vote_for_tab(box, line);
    bool blanks = plainly_parted_by_blanks(line);
    for (size_t m = TAB + 1; m < MARKS && !blanks; m++) {
        size_t fields = memchr(line.text, marks[m], line.length) ? count_fields(line, marks[m]) : 0;
        box->votes[m] += fields > 0;
        box->changes[m] += fields != box->last_fields[m];
        box->last_fields[m] = fields;
    }
}

static void elect(const ballot *box, perron_records *records) {
    size_t best = TAB;
    for (size_t m = 1; m < MARKS; m++) {
        bool steadier = box->votes[m] == box->votes[best] && box->changes[m] < box->changes[best];
        best = box->votes[m] > box->votes[best] || steadier ? m : best;
    }
    bool mixed = best == TAB && !box->tabs_matter && box->tabless_pair;
    if (!box->votes[best] || 2 * box->votes[best] < box->lines || mixed) {
        return;
    }
    records->separator = marks[best];
    for (size_t m = best + 1; best != TAB && m < MARKS; m++) {
        records->close_call |= box->votes[m] == box->votes[best];
    }
}

/* Passes the comments at the top, which may be too long to hold, and Excel's line `sep=;`.
 * Returns the separator that this names, or 0. */
static char pass_preamble(perron_records *records) {
    perron_text_window *text = &records->text;
    for (perron_span line; perron_text_line(text, &line);) {
        perron_span trimmed = perron_span_trim(line);
        if (line.length >= 5 && trimmed.length <= 5 && perron_span_begins(line, "sep=") &&
            strchr(" \t;,|^~", line.text[4])) {
            return line.text[4];
        }
        if (trimmed.length && (perron_is_glued(trimmed) || !perron_is_comment(records, trimmed))) {
            text->place =
                (perron_text_place){(size_t)(line.text - text->window), text->place.line - 1};
            break;
        }
    }
    return '\0';
}

/* A target such as #tag shows that sources may begin so too. One comment `#nodes #links` does not.
 */
static void look_for_hashtags(ballot *box, perron_span line, perron_records *records) {
    bool tagged = perron_is_hashtag(line);
    if (tagged || !perron_is_comment(records, line)) {
        take(&line, " \t;,|");
        if (perron_is_hashtag(take(&line, " \t;,|"))) {
            records->hashes_are_labels |= !tagged || box->tagged_pairs++ > 0;
        }
    }
}

/* Whether a field begins with a quote that the line does not close. */
static bool leaves_quote_open(perron_span line) {
    bool open = false;
    for (size_t k = 0; k < line.length; k++) {
        open ^= line.text[k] == '"' && (open || k == 0 || strchr(" \t;,|\"", line.text[k - 1]));
    }
    return open;
}

/* The next line, trimmed, with any more that a quoted field runs over. The text is holding. */
static bool next_voter(perron_records *records, perron_span *line) {
    perron_text_window *text = &records->text;
    size_t begin = text->place.at;
    if (!perron_text_line(text, line)) {
        return false;
    }
    *line = perron_span_trim(*line);
    bool open = leaves_quote_open(*line) && !perron_is_comment(records, *line);
    for (perron_span more; open;) {
        open = text->place.at - begin < VOTING_BYTES && perron_text_line(text, &more) &&
               perron_quotes_pair_up(more);
        *line = perron_span_trim((perron_span){text->window + begin, text->place.at - begin - 1});
    }
    return true;
}

static ballot take_poll(perron_records *records) {
    perron_text_window *text = &records->text;
    size_t start = text->place.at;
    ballot box = {0};
    perron_span line;
    for (size_t seen = 0; seen < VOTERS && next_voter(records, &line); seen++) {
        if (line.length) {
            look_for_hashtags(&box, line, records);
        }
        if (line.length && !perron_is_comment(records, line)) {
            vote(&box, line);
        }
        if (seen > 1 && text->place.at - start > VOTING_BYTES) {
            break;
        }
    }
    return box;
}

bool perron_records_sniff(perron_records *records) {
    perron_text_window *text = &records->text;
    if (text->holding) {
        return !text->status; /* it has been done */
    }
    char named = pass_preamble(records);
    perron_text_place start = text->place;
    text->holding = true;
    ballot box = take_poll(records);
    if (named) {
        records->separator = named;
    } else {
        elect(&box, records);
    }
    perron_records_rewind(records, start);
    return !text->status;
}
