/* Reads a share of a file's rows, for perron-mpi. Every process reads the top of the file with the
 * usual reader, and so settles on the same format, separator and columns; then it goes on to its
 * own lines. The caller adds up what the shares found, and makes the checks that need all of it. */
#ifndef PERRON_IO_SHARE_H
#define PERRON_IO_SHARE_H

#include "io/formats/columns.h"
#include "io/formats/counts.h"

#define PERRON_NOT_IN_SHARES "is not supported by perron-mpi"

typedef struct perron_share {
    /* Set by the caller. */
    const char *path;
    double from, to;       /* fractions of the rows; the next share's `from` is this `to` */
    uint64_t lines_before; /* the `lines` of the file's earlier shares; for messages only */
    const struct perron_share *model; /* NULL, or a shard that this one must be like */

    /* What the top of the file says. */
    perron_summary summary;
    bool has_rows;
    bool undirected;
    bool column_numbers; /* its first row could be pandas' header 0,1 */
    perron_columns columns;
    perron_counts counts;     /* of an edge list, as yet unjudged; or a matrix's entries */
    uint64_t nodes, first_id; /* of a matrix; otherwise 0 */

    /* What the share held. */
    uint64_t lines, links;
    bool saw_comma, saw_point;
    uint64_t blamed; /* the line of a failure */
} perron_share;

/* Adds the share's links to a builder, which starts zeroed and is left unsettled. */
perron_status perron_read_share(perron_share *share, const perron_read_options *options,
                                perron_builder *links, perron_error *error);

/* How often an id occurs in an unsettled builder's links. */
uint64_t perron_share_uses(const perron_builder *links, uint64_t id);

typedef struct perron_id_range {
    uint64_t least, most;
} perron_id_range;

/* perron_read_vector, for the nodes in `labels`. It passes over ids outside `own`, if given. */
perron_status perron_read_vector_part(const char *path, const char *encoding,
                                      const perron_labels *labels, const perron_id_range *own,
                                      double *weights, perron_error *error);

/* The rest are what the readers call when they have a share. */

/* Reads rows until the text ends. It may be called again, on further lines. */
typedef bool perron_row_reader(void *context);

bool perron_share_check_format(perron_reader *reader);
bool perron_share_check_id(perron_reader *reader, perron_span id);
bool perron_share_declare(perron_reader *reader, bool array, uint64_t first, uint64_t nodes);
bool perron_share_edges(perron_reader *reader, const perron_columns *columns,
                        const perron_counts *counts, perron_row_reader *read, void *context);
bool perron_share_matrix(perron_reader *reader, bool symmetric, const perron_counts *counts,
                         perron_row_reader *read, void *context);

/* Moves from the first row through the share's own lines, and counts them (share_lines.c). */
bool perron_share_lines(perron_reader *reader, perron_row_reader *read, void *context);

#endif
