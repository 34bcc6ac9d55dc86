/* The parts of the reader of dense matrices. */
#ifndef PERRON_IO_FORMATS_MATRIX_H
#define PERRON_IO_FORMATS_MATRIX_H

#include "io/reader.h"

typedef struct perron_shape {
    size_t titles;
    bool header, row_names;
    bool corner;  /* the header has a cell above the row names */
    size_t names; /* in the header */

    /* Of the rows in the sample: */
    size_t rows;
    size_t most_cells, least_room; /* without and with the empty cells at the end */
    bool numeric, whole_file;
    bool unlike_ids; /* the first two columns have a proper fraction or an empty cell */
    bool fractions;  /* the first three have one */
    double sums[3];
} perron_shape;

/* Or to 0, where a node dangles. Fractions typed to two places, such as 0.33, miss by a little. */
static inline bool perron_sums_to_one(double sum) {
    return sum == 0 || fabs(sum - 1) <= 0.025;
}

/* Looks at a sample of sniffed records, and leaves them where they were. */
perron_shape perron_find_shape(perron_reader *reader);

/* Once the entries are in, sets reader->summary.sources or asks the user to. */
bool perron_choose_sources(perron_reader *reader);

#endif
