/* Reads graphs, and vectors over their nodes, from the files described in docs/formats.md.
 * Errors name the file, the line and the cause; where they advise an option, they spell it as the
 * command line does. */
#ifndef PERRON_READ_H
#define PERRON_READ_H

#include <stddef.h>

#include "perron/graph.h"

PERRON_BEGIN_DECLS

/* Longer lines and labels are refused. Both are in bytes. */
#define PERRON_MAX_LINE (16 << 20)
#define PERRON_MAX_LABEL 65535

typedef enum perron_input {
    PERRON_INPUT_AUTO, /* by the format's own marker, then the extension, then the layout */
    PERRON_INPUT_EDGES,
    PERRON_INPUT_ADJACENCY,
    PERRON_INPUT_MATRIX,
    PERRON_INPUT_MTX,
    PERRON_INPUT_MAT,
    PERRON_INPUT_SMAT,
    PERRON_INPUT_GML,
    PERRON_INPUT_GRAPHML,
    PERRON_INPUT_PAJEK,
} perron_input;

/* Whether the first line is column names or the counts `n m`, rather than data. */
typedef enum perron_header {
    PERRON_HEADER_AUTO,
    PERRON_HEADER_YES,
    PERRON_HEADER_NO,
} perron_header;

/* Which way a matrix is written: with rows as sources, entry (i, j) is a link from i to j. */
typedef enum perron_sources {
    PERRON_SOURCES_AUTO,
    PERRON_SOURCES_ROWS,
    PERRON_SOURCES_COLUMNS,
} perron_sources;

/* The names of the values above, each at its value's index, ending in NULL. The first is "auto". */
extern const char *const perron_input_names[];
extern const char *const perron_header_names[];
extern const char *const perron_sources_names[];

/* Zero gives the defaults. The strings stay the caller's. */
typedef struct perron_read_options {
    perron_graph_options graph; /* applied after the file's own direction */
    perron_input input;         /* --input */
    perron_header header;       /* --header */
    perron_sources sources;     /* --sources */
    const char *columns;        /* --columns SOURCE,TARGET[,WEIGHT], by name or by number from 1 */
    const char *weights;  /* --weights: a column or attribute; "ignore" sets graph.ignore_weights */
    const char *nodes;    /* --nodes: the path of a list of nodes or labels */
    const char *encoding; /* --encoding: a name that iconv knows; by default the BOM's, or UTF-8 */
} perron_read_options;

/* What the reader found, and the choices that it made. */
typedef struct perron_summary {
    perron_input input;
    perron_sources sources; /* of a matrix, before any transposing; otherwise AUTO */
    char notes[512];        /* such as "line 1 read as a header", joined by commas; may be empty */
} perron_summary;

/* `path` may be "-" for standard input. `options` and `summary` may be NULL.
 * The caller owns *graph. */
perron_status perron_read(const char *path, const perron_read_options *options,
                          perron_graph **graph, perron_summary *summary, perron_error *error);

/* The same for a file's contents. `name` gives the extension, and appears in errors. */
perron_status perron_read_memory(const void *data, size_t size, const char *name,
                                 const perron_read_options *options, perron_graph **graph,
                                 perron_summary *summary, perron_error *error);

/* Reads lines `node weight`, or `node` for a weight of 1, into weights[0..nodes). Repeats add, and
 * other nodes get 0. `encoding` may be NULL. */
perron_status perron_read_vector(const char *path, const char *encoding, const perron_graph *graph,
                                 double *weights, perron_error *error);

/* Reads a node from each line; there is at least one. The caller frees *nodes with free(). */
perron_status perron_read_node_list(const char *path, const char *encoding,
                                    const perron_graph *graph, uint32_t **nodes, size_t *count,
                                    perron_error *error);

/* Finds a node by a name that someone typed, which it normalises as the readers do labels. */
perron_status perron_label_find_typed(const perron_labels *labels, const char *typed,
                                      uint32_t *node, perron_error *error);

typedef struct perron_summary_line {
    char text[1024];
} perron_summary_line;

/* Such as "500 nodes, 2636 links (column → row), 122 dangling, 73 self-loops kept". `summary` may
 * be NULL. The text may quote the file, but holds no control codes. */
perron_summary_line perron_summarise(const perron_graph *graph, const perron_summary *summary);

PERRON_END_DECLS
#endif
