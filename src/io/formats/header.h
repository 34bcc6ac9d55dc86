/* Two ways to know a row of column names from a link. */
#ifndef PERRON_IO_FORMATS_HEADER_H
#define PERRON_IO_FORMATS_HEADER_H

#include "io/formats/columns.h"

/* A header is looked for among this many rows. */
#define PERRON_MOST_TITLES 20

/* These ask about the current record. A word matches in any case, and as in "Source URL". */
size_t perron_column_called(const perron_records *records, const char *word);
size_t perron_weight_column(const perron_records *records);
bool perron_find_known_names(const perron_records *records, size_t *source, size_t *target);
bool perron_is_known_header(const perron_records *records);

/* pandas heads columns that have no names 0, 1, 2 and so on. This looks from field `first` on. */
bool perron_is_column_numbers(const perron_records *records, size_t first);

static inline bool perron_looks_like_id(perron_span field) {
    perron_kind kind = perron_kind_of(field);
    return kind != PERRON_WORD && kind != PERRON_EMPTY;
}

/* Reads a sample. Returns the header's place among the records, from 1, or 0 if there is none; and
 * sets *titles to the number of rows above it, or above the data. */
size_t perron_find_header_by_contrast(perron_reader *reader, const perron_columns *columns,
                                      size_t *titles);

#endif
