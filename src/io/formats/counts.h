/* A first line of counts above an edge list: `n m`, or `n n m` as in a sparse matrix. Only the rest
 * of the file can tell it from a link, so it is read as one, and taken back at the end. */
#ifndef PERRON_IO_FORMATS_COUNTS_H
#define PERRON_IO_FORMATS_COUNTS_H

#include "io/reader.h"

typedef struct perron_counts {
    uint64_t line; /* 0 if the first line cannot be counts */
    uint64_t nodes, links;
    bool square;  /* it is `n n m` */
    bool certain; /* it is a header, and has been passed */
} perron_counts;

/* Asks about the current record. */
bool perron_could_be_counts(const perron_records *records);

/* Looks at the next record. Passes it if it is certain to be counts, together with any list of
 * `id name` lines that follows, as in hollins.dat. */
bool perron_counts_begin(perron_reader *reader, perron_counts *counts);

/* Once the links are in, decides what the line was and checks it. */
bool perron_counts_end(perron_reader *reader, const perron_counts *counts);

#endif
