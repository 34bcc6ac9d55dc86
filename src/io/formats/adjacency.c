/* Adjacency lists: a node, then the nodes that it links to. `a: b, c` and `a -> b c` will do. */
#include "io/formats/hindsight.h"

/* With blanks between the fields, a list may still be punctuated. */
static perron_span without(perron_span field, char mark) {
    field.length -= field.length && field.text[field.length - 1] == mark;
    return field;
}

/* Where commas are the separator, `a: b` and `a -> b` are one field. Cuts off the node. */
static perron_span cut_off_node(perron_span *field) {
    static const char *const joints[] = {": ", ":\t", " -> ", " → "};
    perron_span node = *field;
    *field = perron_span_from(node, node.length);
    for (size_t k = 0; k < sizeof joints / sizeof *joints; k++) {
        const char *joint = memmem(node.text, node.length, joints[k], strlen(joints[k]));
        if (joint) {
            size_t length = (size_t)(joint - node.text);
            *field = perron_span_trim(perron_span_from(node, length + strlen(joints[k])));
            return perron_span_trim((perron_span){node.text, length});
        }
    }
    return without(node, ':');
}

/* The source is looked up once. A target may change the form of all ids, the source's too. */
static bool link_from_last(perron_builder *builder, perron_span target) {
    const perron_node_array *sources = &builder->arrays[PERRON_LONE];
    uint32_t to = 0;
    return perron_builder_node(builder, target, &to) &&
           perron_builder_join(builder, sources->node[sources->count - 1], to, PERRON_NO_WEIGHT,
                               false);
}

static bool read_list(perron_reader *reader) {
    perron_records *records = &reader->records;
    bool blanks = records->separator == PERRON_BLANKS;
    perron_remove_arrow(records);
    perron_span node = records->fields[0];
    if (records->separator == '\t') {
        node = without(node, ':');
        records->fields[0].length = 0;
    } else {
        node = cut_off_node(&records->fields[0]);
    }
    if (!node.length) {
        return PERRON_REFUSE(reader->text, "the list does not begin with a node");
    }
    perron_span second = perron_field(records, 1);
    if (perron_span_is(second, "{}") || perron_span_begins(second, "{'")) {
        return PERRON_REFUSE(reader->text, "attributes are no targets; in NetworkX, save the graph "
                                           "with write_adjlist or write_edgelist");
    }
    bool done = perron_builder_mention(&reader->builder, node);
    for (size_t k = 0; done && k < records->count; k++) {
        perron_span target = blanks ? without(records->fields[k], ',') : records->fields[k];
        done = !target.length || (k == 1 && perron_span_is(target, ":")) ||
               link_from_last(&reader->builder, target);
    }
    return done;
}

bool perron_read_adjacency(perron_reader *reader) {
    perron_records *records = &reader->records;
    if (!perron_records_sniff(records)) {
        return false;
    }
    reader->text->holding = false;
    if (reader->options.header == PERRON_HEADER_YES) {
        perron_records_next(records);
    }
    while (perron_records_next(records) && read_list(reader)) {
    }
    return !reader->text->status && perron_check_comments(reader);
}
