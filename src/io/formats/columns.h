/* Which columns of an edge list mean what, as its header or the user says. */
#ifndef PERRON_IO_FORMATS_COLUMNS_H
#define PERRON_IO_FORMATS_COLUMNS_H

#include "io/reader.h"

#define PERRON_NO_COLUMN SIZE_MAX

typedef struct perron_columns {
    size_t source, target, weight;
    size_t type;          /* Gephi's direction, or the kind of link in a site audit */
    size_t follow;        /* in a site audit, false for rel="nofollow" */
    bool audit;           /* the other columns are those of a site audit */
    size_t most;          /* fields that a row may have */
    uint64_t header_line; /* 0 if there is no header */
    uint64_t title_line;  /* the first line that was passed over above the data, or 0 */

    /* If these turn out to be nodes, then their lines were links after all. Empty if not known. */
    char source_name[64], target_name[64], title_word[64];
} perron_columns;

/* Leaves the records at the first line below any titles and column names. */
bool perron_find_columns(perron_reader *reader, perron_columns *columns);

#endif
