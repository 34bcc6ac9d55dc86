/* GraphML, streamed through libxml2. Edges may each have their own direction, and the nodes of
 * nested graphs are nodes like any other. A node's label is its `label` or `name`, else its id; an
 * edge's weight is its `weight`, else that key's default. No entity is fetched from outside. */
#include <libxml/xmlreader.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/library.h"
#include "core/memory.h"
#include "io/label.h"
#include "io/reader.h"

/* clang-format off */
#define XML_FUNCTIONS(X) \
    X(xmlInitParser) X(xmlReaderForIO) X(xmlFreeTextReader) X(xmlTextReaderRead) \
    X(xmlTextReaderNodeType) X(xmlTextReaderDepth) \
    X(xmlTextReaderConstLocalName) X(xmlTextReaderConstValue) X(xmlTextReaderIsEmptyElement) \
    X(xmlTextReaderMoveToAttribute) X(xmlTextReaderMoveToElement) X(xmlTextReaderCurrentNode) \
    X(xmlGetLineNo) X(xmlSetStructuredErrorFunc) X(__xmlStructuredError) \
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
    xmlTextReaderPtr xml;
    level levels[MOST_DEPTH];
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
    if (error->level == XML_ERR_FATAL || error->code == XML_ERR_NO_MEMORY) {
        text->blamed = (uint64_t)error->line;
        const char *message = error->message ? error->message : "";
        perron_text_fail(text, PERRON_BAD_INPUT, "not valid XML: %.*s", (int)strcspn(message, "\n"),
                         message);
    }
}

/* Empty if there is none. Valid until the next call. */
static perron_span attribute(const graphml *file, const char *name) {
    const xmlChar *value = NULL;
    if (file->api.xmlTextReaderMoveToAttribute(file->xml, (const xmlChar *)name) == 1) {
        value = file->api.xmlTextReaderConstValue(file->xml);
        file->api.xmlTextReaderMoveToElement(file->xml);
    }
    return perron_span_of(value ? (const char *)value : "");
}

static bool find_node(const graphml *file, const char *name, uint32_t *node) {
    perron_span id = attribute(file, name);
    return id.length ? perron_builder_node(&file->reader->builder, id, node)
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
        (void)snprintf(keys + used, KEY_BYTES - used, " %s ", attribute(file, "id").text);
    }
    return weight ? WEIGHT_KEY : FOREIGN;
}

static element open_data(const graphml *file, element parent) {
    char key[KEY_BYTES];
    (void)snprintf(key, sizeof key, " %s ", attribute(file, "key").text);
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

static bool start_element(graphml *file, int depth) {
    const xml_api *api = &file->api;
    perron_text_window *text = file->reader->text;
    const xmlChar *local = api->xmlTextReaderConstLocalName(file->xml);
    perron_span name = perron_span_of(local ? (const char *)local : "");
    text->blamed = (uint64_t)api->xmlGetLineNo(api->xmlTextReaderCurrentNode(file->xml));
    file->content_length = 0;
    if (depth == 0) {
        file->levels[0].kind = ROOT;
        return perron_span_is(name, "graphml") ||
               PERRON_REFUSE(text, "this XML is <%.*s>, not <graphml>", PERRON_SHOWN(name));
    }
    level *opened = &file->levels[depth];
    *opened = opened[-1];
    opened->kind = FOREIGN;
    return open_element(file, name, opened[-1].kind, opened) &&
           (!api->xmlTextReaderIsEmptyElement(file->xml) || close_element(file, depth));
}

static bool add_content(graphml *file, int depth) {
    const xmlChar *value = file->api.xmlTextReaderConstValue(file->xml);
    if (!value || depth == 0 || file->levels[depth - 1].kind < DEFAULT_WEIGHT) {
        return true;
    }
    size_t length = strlen((const char *)value);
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

static bool visit(graphml *file) {
    int depth = file->api.xmlTextReaderDepth(file->xml);
    if (depth < 0 || depth >= MOST_DEPTH) {
        return PERRON_REFUSE(file->reader->text, "the elements are nested too deeply");
    }
    switch (file->api.xmlTextReaderNodeType(file->xml)) {
    case XML_READER_TYPE_ELEMENT:
        return start_element(file, depth);
    case XML_READER_TYPE_END_ELEMENT:
        return close_element(file, depth);
    case XML_READER_TYPE_TEXT:
    case XML_READER_TYPE_CDATA:
        return add_content(file, depth);
    case XML_READER_TYPE_ENTITY_REFERENCE:
        return PERRON_REFUSE(file->reader->text, "entities of the file's own are not read");
    default:
        return true;
    }
}

static bool parse(graphml *file) {
    perron_text_window *text = file->reader->text;
    int options = XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOBLANKS | XML_PARSE_COMPACT;
    if (perron_bytes_decoded(text->bytes)) {
        options |= XML_PARSE_IGNORE_ENC; /* it is UTF-8 by now, whatever it declares */
    }
    file->xml = file->api.xmlReaderForIO(read_text, NULL, text, NULL, NULL, options);
    if (!file->xml) {
        return PERRON_EXHAUSTED(text);
    }
    int more = 0;
    while ((more = file->api.xmlTextReaderRead(file->xml)) == 1 && visit(file)) {
    }
    file->api.xmlFreeTextReader(file->xml);
    return more == 0 || PERRON_REFUSE(text, "not valid XML");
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
    reader->builder.in_file_order = true;
    bool done = perron_text_check(text, xml_load(&file.api, &text->scratch)) &&
                perron_builder_widen(&reader->builder, PERRON_IDS_TEXT) && parse_quietly(&file);
    free(file.content);
    return done && (!wanted || *file.weight_key ||
                    PERRON_REFUSE_AT(text, 0, "no edge has the attribute '%s'", wanted));
}
