/* The file of --nodes. Its lines are one of three things, and the graph's own ids show which:
 * the nodes themselves; pairs `id label`; or labels alone, where line k names node k. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/memory.h"
#include "io/formats/header.h"
#include "io/label.h"
#include "io/numbers.h"
#include "io/reader.h"

#define ABSENT UINT32_MAX

typedef struct node_file {
    perron_reader *reader;
    perron_records records;
    /* Three readings of each line: as a whole, its id, and its label. */
    perron_labels *lines, *ids, *labels;
    size_t id_column, label_column;
    bool header;
    bool all_numbers;
    uint32_t *map; /* from the graph's nodes to the lines */
} node_file;

static size_t column_among(const perron_records *records, const char *const *words) {
    for (size_t k = 0; k < records->count; k++) {
        if (perron_span_among(records->fields[k], words)) {
            return k;
        }
    }
    return SIZE_MAX;
}

/* Below a title, a header must name both columns, since a lone word may be a label. */
static bool take_header(node_file *file, bool below_title) {
    static const char *const ids[] = {"id", "node", "nodes", "node_id", "nodeid", "vertex", NULL};
    static const char *const labels[] = {"label", "name", "url", "page", "title", "address", NULL};
    perron_records *records = &file->records;
    size_t id = column_among(records, ids);
    size_t label = column_among(records, labels);
    perron_span first = records->fields[0];
    uint32_t node = 0;
    bool evident = records->separator == PERRON_BLANKS ? id == 0 || records->count == 1
                                                       : perron_kind_of(first) != PERRON_INTEGER;
    int named = (id != SIZE_MAX) + (label != SIZE_MAX);
    if (named < 1 + below_title || !evident ||
        (records->count > 1 && records->separator == PERRON_BLANKS && label == SIZE_MAX) ||
        !perron_labels_find(file->reader->builder.labels, first.text, first.length, &node, NULL)) {
        return false;
    }
    file->id_column = id == SIZE_MAX ? label : id;
    file->label_column = label;
    return true;
}

/* Leaves the records below the header, or at the top if there is none. */
static void find_header(node_file *file) {
    perron_records *records = &file->records;
    perron_text_place start = records->text.place;
    for (size_t row = 0; row < PERRON_MOST_TITLES && perron_records_sample(records, row); row++) {
        if ((file->header = take_header(file, row > 0))) {
            perron_note_titles(file->reader, row);
            return;
        }
        if (perron_looks_like_id(records->fields[0])) {
            break;
        }
    }
    perron_records_rewind(records, start);
}

/* 7.0 is 7, unless the graph has it as it is. */
static perron_span id_in_graph(const node_file *file, perron_span id, perron_label_buffer *buffer) {
    const perron_labels *labels = file->reader->builder.labels;
    perron_span plain = perron_label_plain(id, buffer);
    uint32_t node = 0;
    bool respelled = plain.text != id.text;
    return respelled && perron_labels_find(labels, id.text, id.length, &node, NULL) ? plain : id;
}

static bool take_line(node_file *file) {
    perron_records *records = &file->records;
    perron_text_window *text = &records->text;
    perron_label_buffer buffer;
    perron_span id = id_in_graph(file, perron_field(records, file->id_column), &buffer);
    perron_span label = perron_records_rest(records, file->label_column);
    bool one = records->count == 1 || !records->line.length ||
               (file->header && records->separator != PERRON_BLANKS);
    perron_kind kind = perron_kind_of(id);
    file->all_numbers &= kind == PERRON_INTEGER || (file->header && kind == PERRON_NUMBER);
    return perron_label_append(text, file->lines, one ? id : records->line) &&
           perron_label_append(text, file->ids, id) &&
           perron_label_append(text, file->labels, label.length ? label : id);
}

static bool read_lines(node_file *file) {
    perron_records *records = &file->records;
    perron_text_window *text = &records->text;
    bool done = perron_text_check(text, perron_labels_text(&file->lines, &text->scratch)) &&
                perron_text_check(text, perron_labels_text(&file->ids, &text->scratch)) &&
                perron_text_check(text, perron_labels_text(&file->labels, &text->scratch)) &&
                perron_records_sniff(records);
    if (done) {
        find_header(file);
    }
    text->holding = false;
    while (done && perron_records_next(records)) {
        done = take_line(file);
    }
    text->blamed = 0;
    return !text->status;
}

/* Returns the first of the graph's nodes that is not listed once, or ABSENT. */
static uint32_t match(const node_file *file, const perron_labels *listed) {
    const perron_builder *builder = &file->reader->builder;
    for (uint32_t node = 0; node < builder->nodes; node++) {
        perron_label_buffer buffer;
        perron_span name = perron_label_of(builder->labels, node, &buffer);
        if (perron_labels_find(listed, name.text, name.length, &file->map[node], NULL)) {
            return node;
        }
    }
    return ABSENT;
}

static bool id_of(const perron_builder *builder, uint32_t node, uint64_t *id) {
    perron_label_buffer buffer;
    return perron_parse_id(perron_label_of(builder->labels, node, &buffer), id);
}

/* Lines count from 1, unless the graph has a node 0. Returns as `match` does. */
static uint32_t match_by_position(node_file *file) {
    const perron_builder *builder = &file->reader->builder;
    uint32_t count = perron_labels_count(file->lines);
    uint64_t id = 0;
    uint64_t first = !id_of(builder, 0, &id) || id > 0;
    for (uint32_t node = 0; node < builder->nodes; node++) {
        if (!id_of(builder, node, &id) || id - first >= count) {
            return node;
        }
        file->map[node] = (uint32_t)(id - first);
    }
    if (builder->ids == PERRON_IDS_DECLARED && count != builder->nodes) {
        perron_text_fail(&file->records.text, PERRON_BAD_INPUT, "there are %u labels for %u nodes",
                         count, builder->nodes);
    }
    perron_note(file->reader, "first label given to node %" PRIu64, first);
    return ABSENT;
}

static bool check_listed_once(node_file *file, const perron_labels *listed) {
    perron_text_window *text = &file->records.text;
    for (uint32_t line = 0, found = 0; line < perron_labels_count(listed); line++) {
        perron_span name = perron_label_of(listed, line, NULL);
        if (perron_labels_find(listed, name.text, name.length, &found, NULL)) {
            return PERRON_REFUSE(text, "the node '%.*s' is listed twice", PERRON_SHOWN(name));
        }
    }
    return true;
}

/* Returns where the labels to use are kept, or NULL. */
static perron_labels **choose_reading(node_file *file) {
    const perron_builder *builder = &file->reader->builder;
    uint32_t unlisted = match(file, file->lines);
    if (unlisted == ABSENT && (builder->nodes || !file->header)) {
        bool labelled = file->header && file->label_column != SIZE_MAX;
        return !check_listed_once(file, file->lines) ? NULL
               : labelled                            ? &file->labels
                                                     : &file->lines;
    }
    uint32_t unnamed = match(file, file->ids);
    if (unnamed == ABSENT) {
        return check_listed_once(file, file->ids) ? &file->labels : NULL;
    }
    bool paired =
        file->header && file->label_column != SIZE_MAX && file->label_column != file->id_column;
    bool keyed =
        file->all_numbers && (paired || builder->ids != PERRON_IDS_DECLARED || unnamed > 0);
    uint32_t unplaced = keyed ? 0 : match_by_position(file);
    if (unplaced == ABSENT) {
        return &file->lines;
    }
    uint32_t stuck = unlisted > unnamed ? unlisted : unnamed; /* the reading that got furthest */
    perron_label_buffer buffer;
    perron_span name =
        perron_label_of(builder->labels, stuck > unplaced ? stuck : unplaced, &buffer);
    perron_text_fail(&file->records.text, PERRON_BAD_INPUT,
                     "the graph's node '%.*s' must be listed here once; the list has %u lines",
                     PERRON_SHOWN(name), perron_labels_count(file->lines));
    return NULL;
}

static void apply(node_file *file) {
    perron_builder *builder = &file->reader->builder;
    file->map = perron_allocate(builder->nodes, sizeof *file->map);
    if (!file->map) {
        perron_text_fail(&file->records.text, PERRON_NO_MEMORY, "out of memory");
        return;
    }
    perron_labels **chosen = choose_reading(file);
    if (chosen) {
        if (perron_labels_count(*chosen) > builder->nodes) {
            uint32_t added = perron_labels_count(*chosen) - builder->nodes;
            perron_note(file->reader, "%u node%s only in the list", added, perron_plural(added));
        }
        perron_builder_renumber(builder, file->map);
        perron_labels_free(builder->labels);
        builder->labels = *chosen;
        builder->nodes = perron_labels_count(*chosen);
        *chosen = NULL;
    }
}

bool perron_apply_node_file(perron_reader *reader) {
    const perron_read_options *options = &reader->options;
    node_file file = {reader, .label_column = 1, .all_numbers = true};
    perron_origin origin = {options->nodes, .encoding = options->encoding};
    if (perron_records_open(&file.records, &origin, options->nodes, reader->text->error) &&
        read_lines(&file)) {
        apply(&file);
    }
    perron_labels_free(file.lines);
    perron_labels_free(file.ids);
    perron_labels_free(file.labels);
    free(file.map);
    reader->text->status = perron_records_close(&file.records);
    return !reader->text->status;
}
