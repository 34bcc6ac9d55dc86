/* A header in unknown words shows itself as the only row of words above numbers or URLs; and
 * pandas' header 0,1 as the only row of integers. */
#include "io/formats/header.h"

#define NONE PERRON_NO_COLUMN

/* The rows of words at the top, and the rows below them. */
typedef struct contrast {
    size_t words, rows;
    size_t word_width[PERRON_MOST_TITLES];
    size_t width;         /* of the last row below */
    bool only_ids;        /* below */
    size_t first_link;    /* the place, from 0, of the first row with two fields */
    bool weight_is_named; /* that row has a word for its weight, and later rows have numbers */
} contrast;

static contrast look_for_contrast(perron_records *records, const perron_columns *columns) {
    contrast found = {.only_ids = true, .first_link = NONE};
    size_t row = 0;
    for (; perron_records_sample(records, row); row++) {
        perron_remove_arrow(records);
        bool source = perron_looks_like_id(perron_field(records, columns->source));
        bool target = perron_looks_like_id(perron_field(records, columns->target));
        perron_kind weight = perron_kind_of(perron_field(records, columns->weight));
        bool numeric = weight == PERRON_INTEGER || weight == PERRON_NUMBER;
        if (found.first_link == NONE && records->count > 1) {
            found.first_link = row;
            found.weight_is_named = weight == PERRON_WORD && !source && !target;
        } else if (found.first_link != NONE) {
            found.weight_is_named &= numeric;
        }
        if (!found.rows && !source && !target && !numeric && row < PERRON_MOST_TITLES) {
            found.word_width[found.words++] = records->count;
        } else {
            found.rows++;
            found.only_ids &= source && target;
            found.width = records->count;
        }
    }
    found.weight_is_named &= row > found.first_link + 1;
    return found;
}

/* Whether 0,1 or 0,1,2 stands above names. Above ids with weights such as 1.0 it is in doubt: a
 * program would have written a weight as 2.0, but a person need not. */
static bool column_numbers_stand_out(perron_reader *reader) {
    perron_records *records = &reader->records;
    if (!perron_records_sample(records, 0) || !perron_is_column_numbers(records, 0)) {
        return false;
    }
    uint64_t line = reader->text->blamed;
    size_t width = records->count;
    bool integers[3] = {false};
    bool point_zero = false;
    size_t row = 0;
    for (; perron_records_sample(records, row) && records->width == width; row++) {
        for (size_t k = 0; k < 3; k++) {
            integers[k] |= perron_kind_of(perron_field(records, k)) == PERRON_INTEGER;
        }
        point_zero |= perron_span_ends(perron_field(records, 2), ".0");
    }
    if (row > 0 && !integers[0] && !integers[1]) {
        return true;
    }
    bool doubtful = point_zero && !integers[2] && records->separator != PERRON_BLANKS;
    return doubtful &&
           (reader->options.header == PERRON_HEADER_YES ||
            PERRON_REFUSE_AT(
                reader->text, line,
                "no other weight is written as an integer, so this could be pandas' header of "
                "column numbers; say --header yes or --header no"));
}

size_t perron_find_header_by_contrast(perron_reader *reader, const perron_columns *columns,
                                      size_t *titles) {
    perron_text_place start = reader->text->place;
    if (column_numbers_stand_out(reader)) {
        return 1;
    }
    perron_records_rewind(&reader->records, start);
    contrast found = look_for_contrast(&reader->records, columns);
    bool stands_out = found.words && found.rows && found.only_ids;
    for (size_t row = 0; row + 1 < found.words; row++) {
        stands_out &= found.word_width[row] != found.width; /* or these rows are links too */
    }
    if (stands_out) {
        bool header = found.word_width[found.words - 1] == found.width;
        *titles = found.words - header;
        return header ? found.words : 0;
    }
    if (found.weight_is_named ||
        (reader->options.header == PERRON_HEADER_YES && found.first_link != NONE)) {
        *titles = found.first_link;
        return found.first_link + 1;
    }
    return 0;
}
