/* GML, through igraph's reader. A node's label is its `label`, else its `name`, else its `id`; a
 * link's weight is its `weight`, else its `value`.
 *
 * igraph keeps its handlers in global variables and is not thread-safe. So one thread at a time
 * uses it here, and the handlers are put back afterwards. */
#include <igraph.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "core/library.h"
#include "io/numbers.h"
#include "io/reader.h"

/* clang-format off */
#define IGRAPH_FUNCTIONS(X) \
    X(igraph_read_graph_gml) X(igraph_destroy) X(igraph_vcount) X(igraph_ecount) X(igraph_edge) \
    X(igraph_is_directed) X(igraph_set_error_handler) X(igraph_set_warning_handler) \
    X(igraph_set_attribute_table) X(igraph_cattribute_table) X(IGRAPH_FINALLY_FREE) \
    X(igraph_cattribute_has_attr) X(igraph_cattribute_VAN) X(igraph_cattribute_VAS) \
    X(igraph_cattribute_EAN) X(igraph_cattribute_EAS)
/* clang-format on */
PERRON_LIBRARY(graphs, IGRAPH, IGRAPH_FUNCTIONS)

#if IGRAPH_VERSION_MAJOR < 1
#define get_type gettype
#endif

enum {
    BLOCK = 4096
};

typedef struct gml {
    perron_reader *reader;
    graphs_api api;
    igraph_t graph;
} gml;

static pthread_mutex_t igraph_in_use = PTHREAD_MUTEX_INITIALIZER;
static gml *current; /* for the error handler, which has no context; guarded by the mutex */

static void keep_error(const char *reason, const char *file, int line, igraph_error_t code) {
    (void)file;
    (void)line;
    perron_text_fail(current->reader->text,
                     code == IGRAPH_ENOMEM ? PERRON_NO_MEMORY : PERRON_BAD_INPUT, "%s", reason);
    current->api.IGRAPH_FINALLY_FREE();
}

static void ignore_warning(const char *reason, const char *file, int line) {
    (void)reason;
    (void)file;
    (void)line;
}

/* The text on its way to igraph, which refuses 1.E-05, as NetworkX writes 0.00001, and takes NaN
 * for a missing value. It is given 1.0E-05 and "NaN". */
typedef struct filter {
    perron_text_window *text;
    char closer;     /* of the string or comment that is open, or 0 */
    size_t unquoted; /* the letters of a NaN that are still to come */
    char last;
    char ready[2 * BLOCK + 2];
    size_t length, sent;
} filter;

/* Its length, if `text` begins with the word NaN; otherwise 0. */
static size_t nan_at(perron_span text) {
    size_t sign = *text.text == '-' || *text.text == '+';
    bool found = text.length > sign + 3 &&
                 perron_span_begins(perron_span_from(text, sign), "nan") &&
                 strchr(" \t\r\n]", text.text[sign + 3]);
    return found ? sign + 3 : 0;
}

/* Puts the first character of `rest` in `out`, with any that it needs. Returns their end. */
static char *pass_character(filter *flow, perron_span rest, char *out) {
    char c = *rest.text;
    if (flow->closer) {
        flow->closer = (char)(c == flow->closer ? '\0' : flow->closer);
    } else if (c == '"' || c == '#') {
        flow->closer = c == '"' ? '"' : '\n';
    } else if (flow->last == '.' && !perron_is_digit(c)) {
        *out++ = '0';
    } else if ((c == 'N' || c == 'n' || c == '-' || c == '+') && perron_is_blank(flow->last) &&
               (flow->unquoted = nan_at(rest))) {
        *out++ = '"';
    }
    *out++ = flow->last = c;
    if (flow->unquoted && !--flow->unquoted) {
        *out++ = '"';
    }
    return out;
}

static ssize_t read_text(void *context, char *out, size_t size) {
    filter *flow = context;
    if (flow->sent == flow->length) {
        perron_span ahead = perron_text_ahead(flow->text, BLOCK + sizeof "-nan");
        size_t count = perron_text_read(flow->text, flow->ready, BLOCK);
        char *end = flow->ready;
        for (size_t k = 0; k < count; k++) {
            end = pass_character(flow, perron_span_from(ahead, k), end);
        }
        flow->length = (size_t)(end - flow->ready);
        flow->sent = 0;
    }
    size = size < flow->length - flow->sent ? size : flow->length - flow->sent;
    memcpy(out, flow->ready + flow->sent, size);
    flow->sent += size;
    return (ssize_t)size;
}

typedef struct attribute {
    const char *name; /* NULL if the file has none */
    bool numeric;
} attribute;

static attribute find_attribute(const gml *file, igraph_attribute_elemtype_t of, const char *name) {
    igraph_attribute_type_t type = IGRAPH_ATTRIBUTE_UNSPECIFIED;
    bool found = file->api.igraph_cattribute_has_attr(&file->graph, of, name) &&
                 !file->api.igraph_cattribute_table->get_type(&file->graph, &type, of, name);
    return (attribute){found ? name : NULL, type == IGRAPH_ATTRIBUTE_NUMERIC};
}

/* Empty if the node lacks the attribute. */
static perron_span node_text(const gml *file, attribute wanted, igraph_integer_t node,
                             char digits[32]) {
    if (!wanted.name || !wanted.numeric) {
        return perron_span_of(
            wanted.name ? file->api.igraph_cattribute_VAS(&file->graph, wanted.name, node) : "");
    }
    double number = file->api.igraph_cattribute_VAN(&file->graph, wanted.name, node);
    (void)snprintf(digits, 32, number == floor(number) && fabs(number) < 1e20 ? "%.0f" : "%.15g",
                   number);
    return perron_span_of(isnan(number) ? "" : digits);
}

/* NetworkX writes é as &#233;, which igraph leaves. No reference is shorter than its UTF-8. */
static bool name_node(perron_builder *builder, uint32_t node, perron_span name) {
    char *plain = malloc(name.length + 1);
    if (!plain) {
        return PERRON_EXHAUSTED(builder->text);
    }
    size_t length = 0;
    while (name.length) {
        uint64_t code = 0;
        size_t end = perron_span_begins(name, "&#") ? 2 + strspn(name.text + 2, "0123456789") : 0;
        bool reference = end && name.text[end] == ';' &&
                         perron_parse_count((perron_span){name.text + 2, end - 2}, &code) && code &&
                         code <= INT32_MAX && utf8proc_codepoint_valid((utf8proc_int32_t)code);
        plain[length] = name.text[0];
        length += reference ? (size_t)utf8proc_encode_char((utf8proc_int32_t)code,
                                                           (utf8proc_uint8_t *)plain + length)
                            : 1;
        name = perron_span_from(name, reference ? end + 1 : 1);
    }
    bool done = perron_builder_name(builder, node, (perron_span){plain, length});
    free(plain);
    return done;
}

static bool take_nodes(const gml *file) {
    perron_builder *builder = &file->reader->builder;
    const attribute choices[] = {find_attribute(file, IGRAPH_ATTRIBUTE_VERTEX, "label"),
                                 find_attribute(file, IGRAPH_ATTRIBUTE_VERTEX, "name"),
                                 find_attribute(file, IGRAPH_ATTRIBUTE_VERTEX, "id")};
    bool done = perron_builder_declare(builder, 0, (uint64_t)file->api.igraph_vcount(&file->graph));
    for (uint32_t node = 0; done && node < builder->nodes; node++) {
        char digits[32];
        perron_span name = {""};
        for (size_t k = 0; k < sizeof choices / sizeof *choices && !name.length; k++) {
            name = node_text(file, choices[k], node, digits);
        }
        done = name_node(builder, node, name);
    }
    return done;
}

/* igraph gives NaN for a missing weight. */
static bool read_weight(const gml *file, attribute weights, igraph_integer_t edge, double *weight) {
    perron_reader *reader = file->reader;
    if (!weights.numeric) {
        const char *text =
            weights.name ? file->api.igraph_cattribute_EAS(&file->graph, weights.name, edge) : "";
        return perron_read_weight(reader, perron_span_trim(perron_span_of(text)), weight);
    }
    *weight = file->api.igraph_cattribute_EAN(&file->graph, weights.name, edge);
    return true;
}

/* Gephi gives each edge of a mixed graph its own direction. By now igraph has lost the order of its
 * ends. */
static bool check_direction(const gml *file, attribute directions, igraph_integer_t edge,
                            bool two_way) {
    bool contrary = directions.numeric &&
                    file->api.igraph_cattribute_EAN(&file->graph, directions.name, edge) == two_way;
    return !contrary || PERRON_REFUSE(file->reader->text,
                                      "an edge's 'directed' differs from the graph's; save a mixed "
                                      "graph as GraphML or CSV");
}

static bool take_links(const gml *file) {
    perron_reader *reader = file->reader;
    const char *wanted = reader->options.weights;
    attribute weights = find_attribute(file, IGRAPH_ATTRIBUTE_EDGE, wanted ? wanted : "weight");
    if (!weights.name && wanted) {
        return PERRON_REFUSE(reader->text, "no edge has the attribute '%s'", wanted);
    }
    weights = weights.name ? weights : find_attribute(file, IGRAPH_ATTRIBUTE_EDGE, "Weight");
    weights = weights.name ? weights : find_attribute(file, IGRAPH_ATTRIBUTE_EDGE, "value");
    weights = reader->options.graph.ignore_weights ? (attribute){0} : weights;
    bool two_way = !file->api.igraph_is_directed(&file->graph);
    attribute directions = find_attribute(file, IGRAPH_ATTRIBUTE_EDGE, "directed");
    bool done = true;
    for (igraph_integer_t k = 0; done && k < file->api.igraph_ecount(&file->graph); k++) {
        igraph_integer_t from = 0;
        igraph_integer_t to = 0;
        double weight = 0;
        file->api.igraph_edge(&file->graph, k, &from, &to);
        done = check_direction(file, directions, k, two_way) &&
               read_weight(file, weights, k, &weight) &&
               perron_builder_join(&reader->builder, (uint32_t)from, (uint32_t)to, weight, two_way);
    }
    return done;
}

static bool parse(gml *file, FILE *stream) {
    const graphs_api *api = &file->api;
    pthread_mutex_lock(&igraph_in_use);
    current = file;
    igraph_error_handler_t *on_error = api->igraph_set_error_handler(keep_error);
    igraph_warning_handler_t *on_warning = api->igraph_set_warning_handler(ignore_warning);
    igraph_attribute_table_t *table = api->igraph_set_attribute_table(api->igraph_cattribute_table);
    bool done = api->igraph_read_graph_gml(&file->graph, stream) == IGRAPH_SUCCESS;
    if (done) {
        done = take_nodes(file) && take_links(file);
        api->igraph_destroy(&file->graph);
    }
    api->igraph_set_attribute_table(table);
    api->igraph_set_warning_handler(on_warning);
    api->igraph_set_error_handler(on_error);
    current = NULL;
    pthread_mutex_unlock(&igraph_in_use);
    return done || PERRON_REFUSE(file->reader->text, "the file is not valid GML");
}

bool perron_read_gml(perron_reader *reader) {
    perron_text_window *text = reader->text;
    gml file = {reader};
    if (!perron_text_check(text, graphs_load(&file.api, &text->scratch))) {
        return false;
    }
    filter flow = {text};
    FILE *stream = fopencookie(&flow, "r", (cookie_io_functions_t){.read = read_text});
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0); /* igraph calls strtod */
    bool done = (stream && plain) || PERRON_EXHAUSTED(text);
    if (done) {
        locale_t callers = uselocale(plain);
        done = parse(&file, stream);
        uselocale(callers);
    }
    if (plain) {
        freelocale(plain);
    }
    if (stream) {
        (void)fclose(stream);
    }
    return done;
}
