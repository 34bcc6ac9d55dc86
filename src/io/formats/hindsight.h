/* Checks of how a list was read, for when all its nodes are known. */
#ifndef PERRON_IO_FORMATS_HINDSIGHT_H
#define PERRON_IO_FORMATS_HINDSIGHT_H

#include "io/formats/columns.h"

typedef struct perron_first_link {
    uint64_t line;
    bool quoted;         /* it has quotes */
    bool column_numbers; /* it is 0,1 or 0,1,2 */
} perron_first_link;

/* Fails if the nodes put the reading of the first lines in doubt. The builder must be settled. */
bool perron_check_top(perron_reader *reader, const perron_columns *columns,
                      const perron_first_link *first);

/* Fails if a node stands for a missing value. `bare_na` is the first line with a node NA that has
 * no quotes, or 0. */
bool perron_check_missing(perron_reader *reader, const perron_first_link *first, uint64_t bare_na);

/* Fails if a line that was passed over as a comment may have begun with a label. */
bool perron_check_comments(perron_reader *reader);

#endif
