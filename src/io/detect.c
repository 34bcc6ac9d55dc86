/* Tells a file's format: by its own marker, then by its extension, then by its layout. */
#include "io/reader.h"

enum {
    MARKER_BYTES = 1 << 13
};

static perron_span without_extension(perron_span name, perron_span *extension) {
    const char *dot = memrchr(name.text, '.', name.length);
    size_t length = dot ? (size_t)(dot - name.text) : name.length;
    *extension = perron_span_from(name, length);
    return (perron_span){name.text, length};
}

static perron_span extension_of(const char *name) {
    static const char *const packed[] = {".gz", ".zst", ".zstd", ".bz2", ".xz", NULL};
    perron_span extension;
    perron_span stem = without_extension(perron_span_of(name), &extension);
    if (perron_span_among(extension, packed)) {
        without_extension(stem, &extension);
    }
    return extension;
}

static perron_input by_extension(perron_span extension) {
    static const struct {
        perron_input input;
        const char *extensions[6];
    } known[] = {
        {PERRON_INPUT_EDGES, {".edges", ".edgelist", ".el", ".e", ".ncol"}},
        {PERRON_INPUT_ADJACENCY, {".adjlist", ".adj"}},
        {PERRON_INPUT_MTX, {".mtx", ".mm"}},
        {PERRON_INPUT_MAT, {".mat"}},
        {PERRON_INPUT_SMAT, {".smat"}},
        {PERRON_INPUT_GML, {".gml"}},
        {PERRON_INPUT_GRAPHML, {".graphml"}},
        {PERRON_INPUT_PAJEK, {".net", ".paj", ".pajek"}},
    };
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        if (perron_span_among(extension, known[k].extensions)) {
            return known[k].input;
        }
    }
    return PERRON_INPUT_AUTO;
}

static perron_span past_space(perron_span text) {
    while (text.length && (perron_is_blank(*text.text) || *text.text == '\n')) {
        text = perron_span_from(text, 1);
    }
    return text;
}

static bool begins_with_words(perron_span text, const char *first, const char *second) {
    return perron_span_begins(text, first) &&
           perron_span_begins(past_space(perron_span_from(text, strlen(first))), second);
}

static perron_input by_marker(perron_span text) {
    text = past_space(text);
    text.length = text.length < MARKER_BYTES ? text.length : MARKER_BYTES;
    if (perron_span_begins(text, "%%MatrixMarket") || perron_span_begins(text, "%MatrixMarket")) {
        return PERRON_INPUT_MTX;
    }
    if (perron_span_begins(text, "<?xml") ||
        (perron_span_begins(text, "<") && perron_span_holds(text, "<graphml"))) {
        return PERRON_INPUT_GRAPHML;
    }
    for (const char *end = text.text; end; end = memchr(text.text, '\n', text.length)) {
        text = past_space(perron_span_from(text, (size_t)(end - text.text)));
        if (perron_span_begins(text, "*Vertices")) {
            return PERRON_INPUT_PAJEK;
        }
        if (begins_with_words(text, "graph", "[")) {
            return PERRON_INPUT_GML;
        }
    }
    return PERRON_INPUT_AUTO;
}

static perron_input by_layout(perron_reader *reader) {
    const perron_read_options *options = &reader->options;
    if (options->sources) {
        return PERRON_INPUT_MATRIX;
    }
    bool picked = options->columns || options->weights;
    return !picked && perron_records_sniff(&reader->records) && perron_is_matrix(reader)
               ? PERRON_INPUT_MATRIX
               : PERRON_INPUT_EDGES;
}

/* An undirected edge list from the KONECT collection says so only in its first comment. */
static void note_symmetry(perron_reader *reader) {
    static const char mark[] = "% sym ";
    reader->builder.treat_as_two_way |=
        perron_span_begins(perron_text_ahead(reader->text, sizeof mark), mark);
}

static perron_input detect(perron_reader *reader) {
    static const char *const foreign[] = {".lgl", ".dot", ".gv", ".json", ".gdf", ".dl", NULL};
    perron_span extension = extension_of(reader->text->name);
    perron_input named = by_extension(extension);
    perron_span head = perron_bytes_head(reader->text->bytes);
    /* MATLAB 4 has no marker, and `save -ascii` may also be given this extension. */
    if ((perron_span_begins(head, "MATLAB ") && perron_span_holds(head, " MAT-file")) ||
        (named == PERRON_INPUT_MAT && memchr(head.text, 0, head.length))) {
        return PERRON_INPUT_MAT;
    }
    perron_input marked = by_marker(perron_text_ahead(reader->text, MARKER_BYTES));
    if (marked) {
        return marked;
    }
    if (perron_span_among(extension, foreign)) {
        perron_text_fail(reader->text, PERRON_BAD_INPUT,
                         "%.*s files are not read; save the graph as GraphML or as an edge list, "
                         "or name its format with --input",
                         PERRON_SHOWN(extension));
        return PERRON_INPUT_AUTO;
    }
    note_symmetry(reader);
    return named && named != PERRON_INPUT_MAT ? named : by_layout(reader);
}

bool perron_detect_format(perron_reader *reader) {
    if (reader->options.input == PERRON_INPUT_EDGES) {
        note_symmetry(reader);
    }
    reader->summary.input = reader->options.input ? reader->options.input : detect(reader);
    return !reader->text->status;
}
