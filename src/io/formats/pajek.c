/* Pajek's .net: `*Vertices n` and their labels, then sections of links. Arcs go one way and edges
 * both, and a file may have each kind. What is said about drawing is ignored. */
#include <inttypes.h>

#include "io/numbers.h"
#include "io/reader.h"

typedef enum section {
    PREAMBLE,
    VERTICES,
    LINKS,
    LISTS,
    MATRIX,
    OTHER, /* a partition or the like, in a project file */
} section;

typedef struct network {
    perron_reader *reader;
    section section;
    bool two_way;
    uint32_t rows; /* of the matrix, so far */
    uint64_t titles;
} network;

static bool end_section(const network *net) {
    uint32_t nodes = net->reader->builder.nodes;
    return net->section != MATRIX || net->rows == nodes ||
           PERRON_REFUSE(net->reader->text, "the matrix is not square: it has %u rows of %u",
                         net->rows, nodes);
}

static bool begin_vertices(network *net) {
    perron_reader *reader = net->reader;
    uint64_t nodes = 0;
    if (net->section == OTHER) {
        return true; /* partitions and vectors have this heading too */
    }
    if (net->section != PREAMBLE) {
        return PERRON_REFUSE(reader->text, "a second network begins; a file may hold only one");
    }
    net->section = VERTICES;
    return (perron_parse_count(perron_field(&reader->records, 1), &nodes) ||
            PERRON_REFUSE(reader->text, "*Vertices must be followed by their number")) &&
           perron_builder_declare(&reader->builder, 1, nodes);
}

static bool begin_section(network *net) {
    static const struct {
        const char *heading;
        section section;
        bool two_way;
    } known[] = {
        {"*Arcs", LINKS},     {"*Edges", LINKS, true},
        {"*Arcslist", LISTS}, {"*Edgeslist", LISTS, true},
        {"*Matrix", MATRIX},  {"*Partition", OTHER},
        {"*Vector", OTHER},   {"*Permutation", OTHER},
        {"*Cluster", OTHER},  {"*Hierarchy", OTHER},
    };
    perron_reader *reader = net->reader;
    perron_span heading = reader->records.fields[0];
    if (!end_section(net)) {
        return false;
    }
    if (perron_span_is(heading, "*Vertices")) {
        return begin_vertices(net);
    }
    if (perron_span_is(heading, "*Network")) {
        return net->section == PREAMBLE ||
               PERRON_REFUSE(reader->text, "a second network begins; a file may hold only one");
    }
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        if (perron_span_is(heading, known[k].heading) && net->section != PREAMBLE) {
            *net = (network){reader, known[k].section, known[k].two_way, .titles = net->titles};
            if (net->section == OTHER) {
                perron_note(reader, "%s skipped", known[k].heading);
            }
            return true;
        }
    }
    return PERRON_REFUSE(reader->text, "'%.*s' is not a section that can come here",
                         PERRON_SHOWN(heading));
}

static bool read_vertex(perron_reader *reader) {
    uint32_t node = 0;
    return perron_builder_node(&reader->builder, reader->records.fields[0], &node) &&
           perron_builder_name(&reader->builder, node, perron_field(&reader->records, 1));
}

static bool read_link(const network *net) {
    static const char *const drawing[] = {"c",  "w",  "p",    "s",  "a",  "ap",  "l",
                                          "lp", "lr", "lphi", "lc", "la", "fos", "font",
                                          "h1", "h2", "a1",   "k1", "a2", "k2",  NULL};
    perron_reader *reader = net->reader;
    const perron_records *records = &reader->records;
    if (records->count < 2) {
        return PERRON_REFUSE(reader->text, "a link needs two nodes, but '%.*s' has no target",
                             PERRON_SHOWN(records->line));
    }
    perron_span third = perron_field(records, 2);
    double weight = PERRON_NO_WEIGHT;
    return (perron_span_among(third, drawing) || perron_read_weight(reader, third, &weight)) &&
           perron_builder_link(&reader->builder, records->fields[0], records->fields[1], weight,
                               net->two_way) &&
           (net->two_way != reader->builder.undirected ||
            perron_read_plain_links(reader, PERRON_PLAIN_PAIRS | PERRON_PLAIN_WEIGHTS, UINT64_MAX));
}

static bool read_list(const network *net) {
    perron_builder *builder = &net->reader->builder;
    const perron_records *records = &net->reader->records;
    uint32_t from = 0;
    uint32_t to = 0;
    bool done = perron_builder_node(builder, records->fields[0], &from);
    for (size_t k = 1; done && k < records->count; k++) {
        done = perron_builder_node(builder, records->fields[k], &to) &&
               perron_builder_join(builder, from, to, PERRON_NO_WEIGHT, net->two_way);
    }
    return done;
}

static bool read_matrix_row(network *net) {
    perron_reader *reader = net->reader;
    const perron_records *records = &reader->records;
    uint32_t nodes = reader->builder.nodes;
    bool done = (records->count == nodes && net->rows < nodes) ||
                PERRON_REFUSE(reader->text, "the matrix is not square: it needs %u rows of %u",
                              nodes, nodes);
    for (uint32_t k = 0; done && k < nodes; k++) {
        double value = 0;
        done = perron_read_entry(reader, records->fields[k], &value) &&
               (value == 0 || perron_builder_join(&reader->builder, net->rows, k, value, false));
    }
    net->rows++;
    return done;
}

static bool read_record(network *net) {
    if (perron_span_begins(net->reader->records.fields[0], "*")) {
        return begin_section(net);
    }
    switch (net->section) {
    case VERTICES:
        return read_vertex(net->reader);
    case LINKS:
        return read_link(net);
    case LISTS:
        return read_list(net);
    case MATRIX:
        return read_matrix_row(net);
    default:
        net->titles += net->section == PREAMBLE;
        return true;
    }
}

bool perron_read_pajek(perron_reader *reader) {
    network net = {reader};
    while (perron_records_next(&reader->records) && read_record(&net)) {
    }
    perron_note_titles(reader, net.titles);
    return end_section(&net) &&
           (net.section != PREAMBLE ||
            PERRON_REFUSE_AT(reader->text, 0,
                             "a Pajek file needs a line '*Vertices n'; name another format with "
                             "--input"));
}
