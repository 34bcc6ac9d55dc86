/* Files that name nodes of a graph: teleport, dangling and start vectors, and lists of nodes.
 * The graph's labels settle what is in doubt: a line that is a label is not split, is no comment,
 * and is no header. */
#include <math.h>
#include <stdlib.h>

#include "core/labels.h"
#include "core/memory.h"
#include "io/label.h"
#include "io/numbers.h"
#include "io/share.h"
#include "perron/read.h"

typedef struct entries {
    perron_records records;
    const perron_labels *labels;
    const perron_id_range *own; /* NULL if the labels are those of the whole graph */
    bool weighted;
    bool header;
    size_t node_column, weight_column;
} entries;

/* An id that another process answers for is taken on trust, as PERRON_NO_NODE. */
static perron_status find_node(entries *file, perron_span label, uint32_t *node) {
    uint64_t id = 0;
    if (file->own && perron_parse_id(label, &id) &&
        (id < file->own->least || id > file->own->most)) {
        *node = PERRON_NO_NODE;
        return PERRON_OK;
    }
    return perron_label_find(&file->records.text, file->labels, label, node);
}

static bool names_node(entries *file, perron_span label, uint32_t *node) {
    return find_node(file, label, node) == PERRON_OK;
}

/* Perron's own CSV has the columns `node` and `score`, so a ranking can start the next run. */
static bool take_header(entries *file) {
    static const char *const nodes[] = {"node", "id",  "label",  "name",
                                        "page", "url", "vertex", NULL};
    static const char *const weights[] = {"weight",      "score",    "value",
                                          "probability", "pagerank", NULL};
    const perron_records *records = &file->records;
    size_t node = SIZE_MAX;
    size_t weight = SIZE_MAX;
    for (size_t k = records->count; k-- > 0;) {
        node = perron_span_among(records->fields[k], nodes) ? k : node;
        weight = perron_span_among(records->fields[k], weights) ? k : weight;
    }
    if (records->count == 2 && !records->fields[0].length && node == SIZE_MAX) {
        node = 0; /* pandas and R leave the names of a vector without a heading */
        weight = 1;
    } else if (records->count == 2 && (node != SIZE_MAX || weight != SIZE_MAX) &&
               perron_kind_of(records->fields[node == 1 ? 0 : 1]) == PERRON_WORD) {
        node = node == SIZE_MAX ? 1 - weight : node;
        weight = 1 - node;
    }
    uint32_t found = 0;
    if (node == SIZE_MAX || (weight == SIZE_MAX && file->weighted && records->count > 1) ||
        names_node(file, records->fields[node], &found)) {
        return false;
    }
    file->node_column = node;
    file->weight_column = weight;
    return file->header = true;
}

/* Returns whether there is a header, and otherwise stays at the top. */
static bool find_header(entries *file) {
    perron_records *records = &file->records;
    perron_text_place start = records->text.place;
    uint32_t node = 0;
    for (size_t row = 0; perron_records_sample(records, row); row++) {
        if (take_header(file)) {
            return true;
        }
        if (names_node(file, records->fields[0], &node) || names_node(file, records->line, &node)) {
            break;
        }
    }
    perron_records_rewind(records, start);
    return false;
}

static bool open_entries(entries *file, const char *path, const char *encoding,
                         perron_error *error) {
    perron_records *records = &file->records;
    perron_origin origin = {path, .encoding = encoding};
    if (!perron_records_open(records, &origin, path, error)) {
        return false;
    }
    records->labels = file->labels;
    if (perron_records_sniff(records)) {
        find_header(file);
    }
    records->text.holding = false;
    return !records->text.status;
}

/* The line up to its last field, for a label that holds the separator and has no quotes. */
static perron_span all_but_last(const perron_records *records) {
    const char *first = records->fields[0].text;
    perron_span before = records->fields[records->count - 2];
    bool in_line = first == records->line.text && !perron_span_holds(records->line, "\"");
    return in_line ? (perron_span){first, (size_t)(before.text - first) + before.length}
                   : records->fields[0];
}

static bool next_entry(entries *file, uint32_t *node, double *weight) {
    perron_records *records = &file->records;
    perron_text_window *text = &records->text;
    if (!perron_records_next(records)) {
        return false;
    }
    *weight = 1;
    perron_span label = perron_field(records, file->node_column);
    perron_span number = perron_field(records, file->weight_column);
    if (!file->header && records->count > 1) {
        perron_span last = records->fields[records->count - 1];
        bool pair = file->weighted && perron_kind_of(last) <= PERRON_NUMBER;
        if (!(pair && names_node(file, all_but_last(records), node)) &&
            names_node(file, records->line, node)) {
            return true;
        }
        bool bad_weight = file->weighted && records->count == 2 && names_node(file, label, node);
        label = pair || bad_weight ? all_but_last(records) : records->line;
        number = last;
    }
    if (file->header && perron_span_begins(label, "'") && !names_node(file, label, node)) {
        label = perron_span_from(label, 1); /* the mark that keeps '@name from being a formula */
    }
    if (file->header && file->weighted && file->weight_column != SIZE_MAX && label.length &&
        !number.length) {
        return PERRON_REFUSE(text, "'%.*s' has no weight", PERRON_SHOWN(label));
    }
    return perron_text_check(text, find_node(file, label, node)) &&
           (!file->weighted || !number.length || perron_records_weight(records, number, weight));
}

perron_status perron_read_vector_part(const char *path, const char *encoding,
                                      const perron_labels *labels, const perron_id_range *own,
                                      double *weights, perron_error *error) {
    entries file = {.labels = labels, .own = own, .weighted = true, .weight_column = 1};
    perron_text_window *text = &file.records.text;
    memset(weights, 0, perron_labels_count(labels) * sizeof *weights);
    bool positive = false;
    uint32_t node = 0;
    double weight = 0;
    for (bool open = open_entries(&file, path, encoding, error);
         open && next_entry(&file, &node, &weight);) {
        positive |= weight > 0;
        open = node == PERRON_NO_NODE || isfinite(weights[node] += weight) ||
               PERRON_REFUSE(text, "the node's weights add up to infinity");
    }
    if (!positive) {
        text->blamed = 0;
        perron_text_fail(text, PERRON_BAD_INPUT, "no node has a weight above zero");
    }
    return perron_records_close(&file.records);
}

perron_status perron_read_vector(const char *path, const char *encoding, const perron_graph *graph,
                                 double *weights, perron_error *error) {
    return perron_read_vector_part(path, encoding, perron_graph_labels(graph), NULL, weights,
                                   error);
}

perron_status perron_read_node_list(const char *path, const char *encoding,
                                    const perron_graph *graph, uint32_t **nodes, size_t *count,
                                    perron_error *error) {
    entries file = {.labels = perron_graph_labels(graph)};
    perron_text_window *text = &file.records.text;
    *nodes = NULL;
    *count = 0;
    size_t capacity = 0;
    uint32_t node = 0;
    double weight = 0;
    for (bool open = open_entries(&file, path, encoding, error);
         open && next_entry(&file, &node, &weight);) {
        uint32_t *grown = perron_grow(*nodes, &capacity, *count + 1, sizeof *grown);
        open = grown || PERRON_EXHAUSTED(text);
        if (open) {
            *nodes = grown;
            grown[(*count)++] = node;
        }
    }
    if (!*count) {
        text->blamed = 0;
        perron_text_fail(text, PERRON_BAD_INPUT, "the file names no node");
    }
    perron_status status = perron_records_close(&file.records);
    if (status) {
        free(*nodes);
        *nodes = NULL;
        *count = 0;
    }
    return status;
}
