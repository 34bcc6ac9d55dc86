/* What the readers of the formats share. Each takes records or text from the file and gives links
 * to the builder; read.c chooses the reader, and makes the graph. */
#ifndef PERRON_IO_READER_H
#define PERRON_IO_READER_H

#include "io/builder.h"
#include "io/records.h"
#include "perron/read.h"

typedef struct perron_reader {
    perron_records records;
    perron_text_window *text; /* that of the records */
    perron_builder builder;
    perron_read_options options;
    perron_summary summary;
    const char *path;            /* NULL for memory */
    struct perron_piece *pieces; /* the fast path's workspace */
    size_t piece_count;
    struct perron_share *share; /* NULL if the whole file is read */
} perron_reader;

/* Tells the user of a choice, in the summary. */
void perron_note(perron_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void perron_note_titles(perron_reader *reader, uint64_t lines);

void perron_note_missing_weights(perron_reader *reader, uint64_t links, uint64_t weights);

/* Turns `--weights ignore` into the graph's option. */
void perron_settle_weights(perron_read_options *options);

/* Checks of a matrix's and an edge list's totals, at the end. */
bool perron_check_entries(perron_text_window *text, uint64_t size_line, uint64_t promised,
                          uint64_t found);
bool perron_check_not_empty(perron_reader *reader, uint64_t links, bool weighted, uint64_t nodes,
                            uint64_t unfollowed);

static inline const char *perron_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Reads a link's weight: none if the field is empty, or if weights are ignored. */
static inline bool perron_read_weight(perron_reader *reader, perron_span field, double *weight) {
    *weight = PERRON_NO_WEIGHT;
    return !field.length || reader->options.graph.ignore_weights ||
           perron_records_weight(&reader->records, field, weight);
}

/* Reads a cell of a dense matrix. Where weights are ignored, it matters only whether it is 0. */
static inline bool perron_read_entry(perron_reader *reader, perron_span field, double *value) {
    if (!reader->options.graph.ignore_weights) {
        return perron_records_weight(&reader->records, field, value);
    }
    bool valid = perron_records_number(&reader->records, field, value);
    *value = isfinite(*value) ? *value : 1;
    return valid;
}

/* Whether sniffed records are a dense matrix. Fails if they could equally be a list of links. */
bool perron_is_matrix(perron_reader *reader);

bool perron_read_edges(perron_reader *reader);
bool perron_read_matrix(perron_reader *reader);
bool perron_read_adjacency(perron_reader *reader);
bool perron_read_mtx(perron_reader *reader);
bool perron_read_smat(perron_reader *reader);
bool perron_read_mat(perron_reader *reader);
bool perron_read_gml(perron_reader *reader);
bool perron_read_graphml(perron_reader *reader);
bool perron_read_pajek(perron_reader *reader);

/* Sets reader->summary.input, or fails (detect.c). */
bool perron_detect_format(perron_reader *reader);

/* Brings the file of --nodes to bear on a settled builder (node_file.c). */
bool perron_apply_node_file(perron_reader *reader);

/* What a reader allows in a plain line. */
enum {
    PERRON_PLAIN_PAIRS = 1 << 0,
    PERRON_PLAIN_WEIGHTS = 1 << 1,
    PERRON_PLAIN_ROW_NUMBERS = 1 << 2, /* which then begin every line */
};

/* Takes, at speed, as many of the next lines as are two ids and perhaps a weight, while
 * the builder has fewer than `most` links. The first line of any other kind is left for
 * perron_records_next, so nothing is refused here, and nothing is read differently (plain.c). */
bool perron_read_plain_links(perron_reader *reader, unsigned allowed, uint64_t most);

#endif
