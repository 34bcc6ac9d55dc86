/* GML: pairs of a key and a value, where a value is a word, a "string" or a [ list ] of pairs.
 * A node's label is its `label`, else its `name`, else its `id`; an edge's weight is its `weight`,
 * else its `value`.
 *
 * igraph has a reader, but it refuses Gephi's ids and NetworkX's numbers, drops a second graph in
 * silence, and holds the whole file. */
#include <stdlib.h>

#include "core/memory.h"
#include "io/formats/gml_tokens.h"
#include "io/label.h"
#include "io/reader.h"

/* The keys that matter in a node or an edge. Of several for one purpose, the earliest wins. */
enum {
    LABEL,
    NAME,
    ID,
    SOURCE,
    TARGET,
    DIRECTED,
    WEIGHT,
    CAPITAL_WEIGHT,
    VALUE,
    KEYS,
};

typedef struct gml {
    perron_reader *reader;
    const char *keys[KEYS];
    perron_gml_value values[KEYS]; /* of the latest list */
    bool two_way;
    bool edges_have_directions;
    int weight_key; /* the one that edges have used, or 0 */
    uint64_t *owed; /* for each id: the line of an edge that uses it, until a node declares it */
    size_t owed_capacity;
} gml;

/* Reads the rest of a node or an edge. Failures then name the line where it began. */
static bool read_values(gml *file) {
    perron_text_window *text = file->reader->text;
    uint64_t line = text->blamed;
    for (int k = 0; k < KEYS; k++) {
        file->values[k].length = 0;
    }
    for (perron_span key; perron_gml_key(text, true, &key);) {
        perron_gml_value *value = NULL;
        for (int k = 0; k < KEYS && !value; k++) {
            bool found = *key.text == *file->keys[k] &&
                         perron_span_equal(key, perron_span_of(file->keys[k]));
            value = found ? &file->values[k] : NULL;
        }
        perron_gml_read_value(text, value);
    }
    text->blamed = line;
    return !text->status;
}

static perron_span first_value(const gml *file, int first, int last) {
    for (int k = first; k <= last; k++) {
        if (file->values[k].length) {
            return (perron_span){file->values[k].text, file->values[k].length};
        }
    }
    return perron_span_of("");
}

static bool find_node(gml *file, int key, uint32_t *node) {
    perron_builder *builder = &file->reader->builder;
    uint32_t known = perron_builder_ids(builder);
    perron_label_buffer buffer;
    perron_span id = perron_label_plain(first_value(file, key, key), &buffer);
    if (!id.length) {
        return PERRON_REFUSE(builder->text, "the key '%s' is missing", file->keys[key]);
    }
    uint64_t *grown = perron_grow(file->owed, &file->owed_capacity, known + 1, sizeof *grown);
    if (!grown) {
        return PERRON_EXHAUSTED(builder->text);
    }
    file->owed = grown;
    grown[known] = builder->text->blamed;
    return perron_builder_node_in_order(builder, id, node);
}

static bool take_node(gml *file) {
    perron_builder *builder = &file->reader->builder;
    uint32_t node = 0;
    int key = file->values[LABEL].length && !file->values[ID].length ? LABEL : ID;
    if (!find_node(file, key, &node)) {
        return false;
    }
    if (!file->owed[node]) {
        return PERRON_REFUSE(builder->text, "two nodes have the id '%.*s'",
                             PERRON_SHOWN(first_value(file, key, key)));
    }
    file->owed[node] = 0;
    return perron_builder_name(builder, node, first_value(file, LABEL, NAME));
}

static bool read_direction(gml *file, bool *two_way) {
    perron_span flag = first_value(file, DIRECTED, DIRECTED);
    *two_way = perron_span_is(flag, "0");
    return *two_way || perron_span_is(flag, "1") ||
           PERRON_REFUSE(file->reader->text, "'directed' is 0 or 1, not '%.*s'",
                         PERRON_SHOWN(flag));
}

static bool read_weight(gml *file, double *weight) {
    int key = WEIGHT;
    while (key < VALUE && !file->values[key].length) {
        key++;
    }
    perron_span written = perron_span_trim(first_value(file, key, key));
    if (written.length && !file->reader->options.graph.ignore_weights) {
        if (file->weight_key && file->weight_key != key) {
            return PERRON_REFUSE(file->reader->text,
                                 "this edge's weight would be its '%s', and an earlier one's its "
                                 "'%s'; choose with --weights",
                                 file->keys[key], file->keys[file->weight_key]);
        }
        file->weight_key = key;
    }
    return perron_read_weight(file->reader, written, weight);
}

/* Gephi gives each edge of a mixed graph its own direction. */
static bool take_edge(gml *file) {
    bool own_direction = file->values[DIRECTED].length > 0;
    file->edges_have_directions |= own_direction;
    bool two_way = file->two_way;
    uint32_t from = 0;
    uint32_t to = 0;
    double weight = 0;
    return (!own_direction || read_direction(file, &two_way)) && find_node(file, SOURCE, &from) &&
           find_node(file, TARGET, &to) && read_weight(file, &weight) &&
           perron_builder_join(&file->reader->builder, from, to, weight, two_way);
}

/* This may follow the edges. While they are all of one kind, each is stored once, as written. */
static bool take_graph_direction(gml *file) {
    perron_builder *builder = &file->reader->builder;
    if (!perron_gml_read_value(builder->text, &file->values[DIRECTED]) ||
        !read_direction(file, &file->two_way)) {
        return false;
    }
    builder->undirected = file->two_way || builder->treat_as_two_way;
    return !file->edges_have_directions ||
           PERRON_REFUSE(builder->text, "the graph's 'directed' must come before any edge's");
}

static bool read_graph(gml *file) {
    perron_text_window *text = file->reader->text;
    bool going = perron_gml_open_list(text);
    for (perron_span key; going && perron_gml_key(text, true, &key);) {
        bool node = perron_span_is(key, "node");
        if (node || perron_span_is(key, "edge")) {
            going = perron_gml_open_list(text) && read_values(file) &&
                    (node ? take_node(file) : take_edge(file));
        } else {
            going = perron_span_is(key, "directed") ? take_graph_direction(file)
                                                    : perron_gml_read_value(text, NULL);
        }
    }
    return !text->status;
}

static bool check_declared(const gml *file) {
    perron_builder *builder = &file->reader->builder;
    for (uint32_t node = 0; file->owed && node < perron_builder_ids(builder); node++) {
        if (file->owed[node]) {
            return perron_builder_widen(builder, PERRON_IDS_TEXT) &&
                   PERRON_REFUSE_AT(builder->text, file->owed[node], "no node has the id '%s'",
                                    perron_labels_get(builder->labels, node, NULL));
        }
    }
    return true;
}

static bool read_file(gml *file) {
    perron_text_window *text = file->reader->text;
    bool has_graph = false;
    for (perron_span key; perron_gml_key(text, false, &key);) {
        if (!perron_span_is(key, "graph")) {
            perron_gml_read_value(text, NULL);
        } else if (has_graph) {
            return PERRON_REFUSE(text, "a second graph begins; a file may hold only one");
        } else {
            has_graph = read_graph(file);
        }
    }
    return (has_graph && !text->status) || PERRON_REFUSE_AT(text, 0, "there is no 'graph [ ... ]'");
}

bool perron_read_gml(perron_reader *reader) {
    const char *wanted = reader->options.weights;
    gml file = {reader,
                {"label", "name", "id", "source", "target", "directed", wanted ? wanted : "weight",
                 wanted ? "" : "Weight", wanted ? "" : "value"},
                .two_way = true};
    bool done = perron_builder_keep_order(&reader->builder) && read_file(&file) &&
                check_declared(&file) &&
                (!wanted || file.weight_key ||
                 PERRON_REFUSE_AT(reader->text, 0, "no edge has the attribute '%s'", wanted));
    for (int k = 0; k < KEYS; k++) {
        free(file.values[k].text);
    }
    free(file.owed);
    return done;
}
