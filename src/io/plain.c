/* The fast path. It cuts the window into pieces, which the threads scan together, and then adds
 * their links in order. Work past an unusual line is lost, so it begins with one piece and takes
 * more while all goes well. */
#include <stdlib.h>

#include "core/team.h"
#include "io/label.h"
#include "io/reader.h"
#include "io/scan.h"

enum {
    MOST_PIECES = 16
};

typedef struct round_of_pieces {
    perron_line_form form;
    perron_piece *pieces;
} round_of_pieces;

static perron_line_form form_of(const perron_reader *reader, unsigned allowed) {
    const perron_builder *builder = &reader->builder;
    char separator = reader->records.separator;
    bool declared = builder->ids == PERRON_IDS_DECLARED;
    return (perron_line_form){
        .separator = separator,
        .other_separator = (char)(separator == PERRON_BLANKS ? '\t' : separator),
        .pairs = allowed & PERRON_PLAIN_PAIRS,
        .weights = allowed & PERRON_PLAIN_WEIGHTS,
        .row_numbers = allowed & PERRON_PLAIN_ROW_NUMBERS,
        .first = builder->first,
        .last = declared ? builder->first + builder->nodes - 1 : UINT64_MAX,
        .labels = builder->ids == PERRON_IDS_TEXT ? builder->labels : NULL,
    };
}

/* A piece ends with the line that passes its size, or that could be the last of `lines`. */
static size_t cut_pieces(const perron_text_window *text, perron_piece *pieces, size_t wanted,
                         uint64_t lines) {
    const size_t shortest_line = 4;
    const char *at = text->window + text->place.at;
    const char *end = text->window + text->whole;
    size_t count = 0;
    for (; count < wanted && at < end && lines; count++) {
        uint64_t room = PERRON_PIECE_LINES - 1 < lines ? PERRON_PIECE_LINES - 1 : lines;
        size_t size = room * shortest_line;
        pieces[count].begin = at;
        at = size < (size_t)(end - at) ? (const char *)rawmemchr(at + size - 1, '\n') + 1 : end;
        pieces[count].end = at;
        lines -= room;
    }
    return count;
}

static void scan_task(void *context, size_t index, int member) {
    (void)member;
    const round_of_pieces *round = context;
    perron_scan_piece(&round->form, &round->pieces[index]);
}

static bool add_new_labels(perron_reader *reader, perron_piece *piece) {
    perron_span last[2] = {{""}, {""}};
    uint32_t node[2] = {0};
    for (size_t k = 0; k < piece->count; k++) {
        for (int end = PERRON_FROM; end <= PERRON_TO; end++) {
            if (!perron_is_new_label(piece->ids[end][k])) {
                continue;
            }
            perron_span label = perron_new_label(piece, piece->ids[end][k]);
            reader->text->blamed = reader->text->place.line + k + 1;
            if (!perron_span_equal(label, last[end]) &&
                !perron_label_intern(reader->text, reader->builder.labels, label, &node[end])) {
                return false;
            }
            last[end] = label;
            piece->ids[end][k] = node[end];
        }
    }
    return true;
}

/* Returns whether the piece was plain to its end, and has been added. */
static bool add_piece(perron_reader *reader, perron_piece *piece) {
    perron_text_window *text = reader->text;
    bool weighted = piece->weighted && !reader->options.graph.ignore_weights;
    perron_link_batch links = {
        piece->count, {piece->ids[0], piece->ids[1]}, weighted ? piece->weight : NULL};
    if (!piece->count ||
        (reader->builder.ids == PERRON_IDS_TEXT && !add_new_labels(reader, piece)) ||
        !perron_builder_add_batch(&reader->builder, &links)) {
        return false;
    }
    text->place =
        (perron_text_place){(size_t)(piece->stop - text->window), text->place.line + piece->count};
    return piece->stop == piece->end;
}

/* Small files never pay for more than one piece. */
static bool have_pieces(perron_reader *reader, size_t wanted) {
    if (wanted > reader->piece_count) {
        free(reader->pieces);
        reader->piece_count = wanted > 1 ? MOST_PIECES : 1;
        reader->pieces = malloc(reader->piece_count * sizeof *reader->pieces);
    }
    return reader->pieces || PERRON_EXHAUSTED(reader->text);
}

bool perron_read_plain_links(perron_reader *reader, unsigned allowed, uint64_t most) {
    perron_text_window *text = reader->text;
    round_of_pieces round = {form_of(reader, allowed)};
    bool plain = !text->status;
    for (size_t wanted = 1; plain && (text->place.at < text->whole || perron_text_fill(text));
         wanted = wanted < MOST_PIECES ? 2 * wanted : wanted) {
        if (!have_pieces(reader, wanted)) {
            return false;
        }
        round.pieces = reader->pieces;
        uint64_t lines = most - perron_builder_links(&reader->builder);
        size_t count = cut_pieces(text, round.pieces, wanted, lines);
        perron_team_run(reader->builder.team, count, scan_task, &round);
        plain = count > 0;
        for (size_t k = 0; plain && k < count; k++) {
            plain = add_piece(reader, &round.pieces[k]);
        }
    }
    return !text->status;
}
