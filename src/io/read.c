/* From a file to a graph: bytes.c → text.c → records.c → formats/ → builder.c → core/graph.c. */
#include "perron/read.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/team.h"
#include "io/share.h"

const char *const perron_input_names[] = {"auto", "edges", "adjacency", "matrix", "mtx", "mat",
                                          "smat", "gml",   "graphml",   "pajek",  NULL};
const char *const perron_header_names[] = {"auto", "yes", "no", NULL};
const char *const perron_sources_names[] = {"auto", "rows", "columns", NULL};

/* The options that a format has a use for. */
enum {
    COLUMNS = 1 << 0,
    NAMED_WEIGHTS = 1 << 1,
    SOURCES = 1 << 2,
};

static const struct {
    bool (*read)(perron_reader *reader);
    unsigned takes;
} formats[] = {
    [PERRON_INPUT_EDGES] = {perron_read_edges, COLUMNS | NAMED_WEIGHTS},
    [PERRON_INPUT_ADJACENCY] = {perron_read_adjacency, 0},
    [PERRON_INPUT_MATRIX] = {perron_read_matrix, SOURCES},
    [PERRON_INPUT_MTX] = {perron_read_mtx, SOURCES},
    [PERRON_INPUT_MAT] = {perron_read_mat, SOURCES},
    [PERRON_INPUT_SMAT] = {perron_read_smat, SOURCES},
    [PERRON_INPUT_GML] = {perron_read_gml, NAMED_WEIGHTS},
    [PERRON_INPUT_GRAPHML] = {perron_read_graphml, NAMED_WEIGHTS},
    [PERRON_INPUT_PAJEK] = {perron_read_pajek, 0},
};

void perron_settle_weights(perron_read_options *options) {
    if (options->graph.ignore_weights ||
        (options->weights && strcmp(options->weights, "ignore") == 0)) {
        options->graph.ignore_weights = true;
        options->weights = NULL;
    }
}

static bool take_options(perron_reader *reader) {
    perron_read_options *options = &reader->options;
    if ((unsigned)options->input > PERRON_INPUT_PAJEK ||
        (unsigned)options->header > PERRON_HEADER_NO ||
        (unsigned)options->sources > PERRON_SOURCES_COLUMNS) {
        return PERRON_REFUSE(reader->text, "an option has a value that is not among its choices");
    }
    perron_settle_weights(options);
    reader->builder.treat_as_two_way = options->graph.undirected;
    return perron_text_check(
        reader->text,
        perron_team_new(options->graph.threads, &reader->builder.team, &reader->text->scratch));
}

static bool read_format(perron_reader *reader) {
    const perron_read_options *options = &reader->options;
    perron_input input = reader->summary.input;
    unsigned takes = formats[input].takes;
    const char *unused = options->columns && !(takes & COLUMNS)         ? "--columns"
                         : options->weights && !(takes & NAMED_WEIGHTS) ? "--weights COLUMN"
                         : options->sources && !(takes & SOURCES)       ? "--sources"
                                                                        : NULL;
    if (unused) {
        return PERRON_REFUSE_AT(reader->text, 0, "%s does not apply to the format '%s'", unused,
                                perron_input_names[input]);
    }
    if (takes & SOURCES) {
        reader->summary.sources = options->sources ? options->sources : PERRON_SOURCES_ROWS;
    }
    return formats[input].read(reader) && !reader->text->status;
}

/* Hands the labels on to the graph. */
static bool make_graph(perron_reader *reader, perron_graph **graph) {
    perron_builder *builder = &reader->builder;
    bool by_columns = reader->summary.sources == PERRON_SOURCES_COLUMNS;
    perron_edges edges = {builder->nodes, perron_builder_links(builder),
                          builder->arrays[by_columns ? PERRON_TO : PERRON_FROM].node,
                          builder->arrays[by_columns ? PERRON_FROM : PERRON_TO].node,
                          builder->weight};
    perron_graph_options options = reader->options.graph;
    options.undirected |= builder->undirected;
    perron_labels *labels = builder->labels;
    builder->labels = NULL;
    perron_team_free(builder->team); /* the graph brings its own */
    builder->team = NULL;
    return perron_text_check(
        reader->text, perron_graph_new(&edges, labels, &options, graph, &reader->text->scratch));
}

static void note_oddities(perron_reader *reader) {
    const perron_builder *builder = &reader->builder;
    perron_note_missing_weights(reader, perron_builder_links(builder),
                                builder->weight ? builder->weights_given : 0);
    if (reader->records.close_call && !reader->records.saw_comma) {
        perron_note(reader, "fields parted at '%c'", reader->records.separator);
    }
    if (builder->first_text) {
        perron_note(reader, "ids are numbers until line %" PRIu64, builder->first_text);
    }
}

static bool read_graph(perron_reader *reader, perron_graph **graph) {
    if (!take_options(reader) || !perron_detect_format(reader) || !read_format(reader)) {
        return false;
    }
    reader->text->blamed = 0;
    if (!perron_builder_settle(&reader->builder)) {
        return false;
    }
    note_oddities(reader);
    return (!reader->options.nodes || perron_apply_node_file(reader)) && make_graph(reader, graph);
}

static perron_status read_origin(perron_origin origin, const char *name,
                                 const perron_read_options *options, perron_graph **graph,
                                 perron_summary *summary, perron_error *error) {
    *graph = NULL;
    perron_reader reader = {.path = origin.path};
    reader.text = reader.builder.text = &reader.records.text;
    if (options) {
        reader.options = *options;
    }
    origin.encoding = reader.options.encoding;
    if (perron_records_open(&reader.records, &origin, name, error) && read_graph(&reader, graph) &&
        summary) {
        *summary = reader.summary;
    }
    perron_team_free(reader.builder.team);
    perron_builder_free(&reader.builder);
    free(reader.pieces);
    return perron_records_close(&reader.records);
}

perron_status perron_read(const char *path, const perron_read_options *options,
                          perron_graph **graph, perron_summary *summary, perron_error *error) {
    return read_origin((perron_origin){.path = path}, path, options, graph, summary, error);
}

perron_status perron_read_memory(const void *data, size_t size, const char *name,
                                 const perron_read_options *options, perron_graph **graph,
                                 perron_summary *summary, perron_error *error) {
    return read_origin((perron_origin){.memory = {data, size}}, name, options, graph, summary,
                       error);
}

perron_status perron_read_share(perron_share *share, const perron_read_options *options,
                                perron_builder *links, perron_error *error) {
    perron_reader reader = {
        .builder = *links, .options = *options, .path = share->path, .share = share};
    reader.text = reader.builder.text = &reader.records.text;
    perron_origin origin = {share->path, .encoding = options->encoding};
    if (perron_records_open(&reader.records, &origin, share->path, error) &&
        take_options(&reader) && perron_detect_format(&reader) &&
        perron_share_check_format(&reader) && read_format(&reader) && !share->model) {
        note_oddities(&reader);
    }
    share->summary = reader.summary;
    share->blamed = reader.text->blamed;
    perron_team_free(reader.builder.team);
    *links = reader.builder;
    links->team = NULL;
    links->text = NULL;
    free(reader.pieces);
    return perron_records_close(&reader.records);
}
