/* GraphML, from libxml2's events. Edges may each have their own direction, and the nodes of
 * nested graphs are nodes like any other. A node's label is its `label` or `name`, else its id; an
 * edge's weight is its `weight`, else that key's default. No entity is fetched from outside. */
#include <libxml/parser.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/library.h"
#include "core/memory.h"
#include "io/label.h"
#include "io/reader.h"

/* clang-format off */
#define XML_FUNCTIONS(X) \
    X(xmlInitParser) X(xmlNewParserCtxt) X(xmlCtxtReadIO) X(xmlStopParser) X(xmlFreeParserCtxt) \
    X(xmlFreeDoc) X(xmlSetStructuredErrorFunc) X(__xmlStructuredError) \
    X(__xmlStructuredErrorContext) X(__xmlGenericError)
/* clang-format on */
PERRON_LIBRARY(xml, XML, XML_FUNCTIONS)

enum {
    MOST_DEPTH = 260, /* libxml2 stops a little short of this */
    KEY_BYTES = 256,
};

typedef enum element {
    FOREIGN, /* nothing inside it matters */
    ROOT,
    GRAPH,
    NODE,
    EDGE,
    WEIGHT_KEY,
    DEFAULT_WEIGHT,
    WEIGHT,
    LABEL,
} element;

/* An element that is open. It inherits all but its kind. */
typedef struct level {
    element kind;
    bool two_way;
    uint32_t from, to; /* a node is `from` */
    double weight;
} level;

typedef struct graphml {
    perron_reader *reader;
    xml_api api;
    const xmlChar **attributes; /* of the element that is being opened */
    int attribute_count;
    level levels[MOST_DEPTH];
    int depth; /* the number of open elements */
    char weight_key[KEY_BYTES], label_key[KEY_BYTES];
    double default_weight;
    bool has_graph;
    char *content; /* of the innermost element */
    size_t content_length, content_capacity;
} graphml;

static int read_text(void *text, char *out, int size) {
    return (int)perron_text_read(text, out, (size_t)size);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError *reported_error;
#else
typedef xmlError *reported_error;
#endif

static void keep_error(void *context, reported_error error) {
    perron_text_window *text = context;
    if (error->level == XML_ERR_FATAL || error->code == XML_ERR_NO_MEMORY ||
        error->code == XML_WAR_UNDECLARED_ENTITY) {
        text->blamed = (uint64_t)error->line;
        const char *message = error->message ? error->message : "";
        perron_text_fail(text, PERRON_BAD_INPUT, "not valid XML: %.*s", (int)strcspn(message, "\n"),
                         message);
    }
}

/* Empty if there is none. */
static perron_span attribute(const graphml *file, const char *name) {
    enum {
        NAME,
        PREFIX,
        NAMESPACE,
        BEGIN,
        END,
        PARTS
    };
    const xmlChar **parts = file->attributes;
    for (int k = 0; k < file->attribute_count; k++, parts += PARTS) {
        if (!parts[PREFIX] && strcmp((const char *)parts[NAME], name) == 0) {
            return (perron_span){(const char *)parts[BEGIN], (size_t)(parts[END] - parts[BEGIN])};
        }
    }
    return perron_span_of("");
}

static bool find_node(const graphml *file, const char *name, uint32_t *node) {
    perron_span id = attribute(file, name);
    return id.length ? perron_builder_node_in_order(&file->reader->builder, id, node)
                     : PERRON_REFUSE(file->reader->text, "the attribute '%s' is missing", name);
}

static element open_key(graphml *file) {
    const char *wanted = file->reader->options.weights;
    perron_span scope = attribute(file, "for");
    bool nodes = !perron_span_is(scope, "edge") && !perron_span_is(scope, "graph");
    bool edges = !perron_span_is(scope, "node") && !perron_span_is(scope, "graph");
    perron_span name = attribute(file, "attr.name");
    name = name.length ? name : attribute(file, "id");
    bool weight = edges && perron_span_is(name, wanted ? wanted : "weight");
    bool label = nodes && (perron_span_is(name, "label") ||
                           (perron_span_is(name, "name") && !*file->label_key));
    if (weight || label) {
        char *keys = weight ? file->weight_key : file->label_key;
        size_t used = weight ? strlen(keys) : 0; /* NetworkX declares one for each type of number */
        (void)snprintf(keys + used, KEY_BYTES - used, " %.*s ",
                       PERRON_SHOWN(attribute(file, "id")));
    }
    return weight ? WEIGHT_KEY : FOREIGN;
}

static element open_data(const graphml *file, element parent) {
    char key[KEY_BYTES];
    (void)snprintf(key, sizeof key, " %.*s ", PERRON_SHOWN(attribute(file, "key")));
    if (parent == EDGE && strstr(file->weight_key, key)) {
        return WEIGHT;
    }
    return parent == NODE && strstr(file->label_key, key) ? LABEL : FOREIGN;
}

static bool open_edge(const graphml *file, level *edge) {
    perron_span directed = attribute(file, "directed");
    if (directed.length) {
        edge->two_way = perron_span_is(directed, "false") || perron_span_is(directed, "0");
    }
    edge->kind = EDGE;
    edge->weight = file->default_weight;
    return find_node(file, "source", &edge->from) && find_node(file, "target", &edge->to);
}

static bool open_element(graphml *file, perron_span name, element parent, level *opened) {
    perron_text_window *text = file->reader->text;
    if (perron_span_is(name, "graph") && (parent == ROOT || parent == NODE || parent == EDGE)) {
        bool second = parent == ROOT && file->has_graph;
        file->has_graph = true;
        opened->kind = GRAPH;
        opened->two_way = perron_span_is(attribute(file, "edgedefault"), "undirected");
        return !second || PERRON_REFUSE(text, "a second graph begins; a file may hold only one");
    }
    if (parent == GRAPH && perron_span_is(name, "node")) {
        opened->kind = NODE;
        return find_node(file, "id", &opened->from);
    }
    if (parent == GRAPH && perron_span_is(name, "edge")) {
        return open_edge(file, opened);
    }
    if (parent == ROOT && perron_span_is(name, "key")) {
        opened->kind = open_key(file);
    } else if (parent == WEIGHT_KEY && perron_span_is(name, "default")) {
        opened->kind = DEFAULT_WEIGHT;
    } else if (perron_span_is(name, "data")) {
        opened->kind = open_data(file, parent);
    }
    return parent != GRAPH || !perron_span_is(name, "hyperedge") ||
           PERRON_REFUSE(text, "a hyperedge has no single source and target");
}

static perron_span content(const graphml *file) {
    perron_span text = {file->content ? file->content : "", file->content_length};
    for (size_t before = SIZE_MAX; text.length < before;) {
        before = text.length;
        text = perron_span_trim(text);
        text.length -= text.length && text.text[text.length - 1] == '\n';
        text = perron_span_from(text, text.length && text.text[0] == '\n');
    }
    return text;
}

static bool close_element(graphml *file, int depth) {
    perron_reader *reader = file->reader;
    const level *closed = &file->levels[depth];
    switch (closed->kind) {
    case EDGE:
        return perron_builder_join(&reader->builder, closed->from, closed->to, closed->weight,
                                   closed->two_way);
    case DEFAULT_WEIGHT:
        return perron_read_weight(reader, content(file), &file->default_weight);
    case WEIGHT:
        return !content(file).length ||
               perron_read_weight(reader, content(file), &file->levels[depth - 1].weight);
    case LABEL:
        return perron_builder_name(&reader->builder, closed->from, content(file));
    default:
        return true;
    }
}

static bool start_element(graphml *file, perron_span name) {
    perron_text_window *text = file->reader->text;
    if (file->depth == MOST_DEPTH) {
        return PERRON_REFUSE(text, "the elements are nested too deeply");
    }
    level *opened = &file->levels[file->depth++];
    file->content_length = 0;
    if (opened == file->levels) {
        opened->kind = ROOT;
        return perron_span_is(name, "graphml") ||
               PERRON_REFUSE(text, "this XML is <%.*s>, not <graphml>", PERRON_SHOWN(name));
    }
    *opened = opened[-1];
    opened->kind = FOREIGN;
    return open_element(file, name, opened[-1].kind, opened);
}

static bool add_content(graphml *file, const xmlChar *value, size_t length) {
    if (file->depth == 0 || file->levels[file->depth - 1].kind < DEFAULT_WEIGHT) {
        return true;
    }
    char *grown = perron_grow(file->content, &file->content_capacity, file->content_length + length,
                              sizeof(char));
    if (!grown) {
        return PERRON_EXHAUSTED(file->reader->text);
    }
    file->content = grown;
    memcpy(grown + file->content_length, value, length);
    file->content_length += length;
    return true;
}

/* Also notes the line, for any failure. */
static graphml *file_of(xmlParserCtxtPtr parser) {
    graphml *file = parser->_private;
    file->reader->text->blamed = (uint64_t)parser->input->line;
    return file;
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    graphml *file = file_of(parser);
    file->attributes = attributes;
    file->attribute_count = attribute_count;
    if (!start_element(file, perron_span_of((const char *)name))) {
        file->api.xmlStopParser(parser);
    }
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    graphml *file = file_of(parser);
    if (!close_element(file, --file->depth)) {
        file->api.xmlStopParser(parser);
    }
}

/* The parser cannot safely be stopped in the middle of text. After a failure, its input ends. */
static void on_text(void *parser, const xmlChar *text, int length) {
    (void)add_content(file_of(parser), text, (size_t)length);
}

static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                      // NOLINTNEXTLINE(readability-non-const-parameter): libxml2 sets the type
                      const xmlChar *system_id, xmlChar *value) {
    (void)name, (void)type, (void)public_id, (void)system_id, (void)value;
    graphml *file = file_of(parser);
    perron_text_fail(file->reader->text, PERRON_BAD_INPUT,
                     "entities of the file's own are not read");
    file->api.xmlStopParser(parser);
}

/* Entities are replaced, but the first declaration of one stops the parser. */
static bool parse(graphml *file) {
    perron_text_window *text = file->reader->text;
    int options = XML_PARSE_NONET | XML_PARSE_NOENT;
    if (perron_bytes_decoded(text->bytes)) {
        options |= XML_PARSE_IGNORE_ENC; /* it is UTF-8 by now, whatever it declares */
    }
    xmlParserCtxtPtr parser = file->api.xmlNewParserCtxt();
    if (!parser) {
        return PERRON_EXHAUSTED(text);
    }
    *parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                   .startElementNs = on_start,
                                   .endElementNs = on_end,
                                   .characters = on_text,
                                   .ignorableWhitespace = on_text,
                                   .cdataBlock = on_text,
                                   .entityDecl = on_entity};
    parser->_private = file;
    file->api.xmlFreeDoc(
        file->api.xmlCtxtReadIO(parser, read_text, NULL, text, NULL, NULL, options));
    bool valid = parser->wellFormed && file->depth == 0 && !text->status;
    file->api.xmlFreeParserCtxt(parser);
    return valid || PERRON_REFUSE(text, "not valid XML");
}

static void print_nothing(void *context, const char *format, ...) {
    (void)context;
    (void)format;
}

/* Faults of encoding go to the thread's handlers, not the reader's, and by default are printed. */
static bool parse_quietly(graphml *file) {
    const xml_api *api = &file->api;
    api->xmlInitParser();
    xmlStructuredErrorFunc handler = *api->__xmlStructuredError();
    void *context = *api->__xmlStructuredErrorContext();
    api->xmlSetStructuredErrorFunc(file->reader->text, keep_error);
    xmlGenericErrorFunc printer = *api->__xmlGenericError();
    *api->__xmlGenericError() = print_nothing;
    bool done = parse(file);
    *api->__xmlGenericError() = printer;
    api->xmlSetStructuredErrorFunc(context, handler);
    return done;
}

bool perron_read_graphml(perron_reader *reader) {
    perron_text_window *text = reader->text;
    const char *wanted = reader->options.weights;
    graphml file = {reader, .default_weight = PERRON_NO_WEIGHT};
    bool done = perron_text_check(text, xml_load(&file.api, &text->scratch)) &&
                perron_builder_keep_order(&reader->builder) && parse_quietly(&file);
    free(file.content);
    return done && (!wanted || *file.weight_key ||
                    PERRON_REFUSE_AT(text, 0, "no edge has the attribute '%s'", wanted));
}
