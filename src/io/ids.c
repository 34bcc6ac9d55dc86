/* Turns a file's ids into what the builder's arrays hold, in the cheapest form that fits them all.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/graph.h"
#include "io/builder.h"
#include "io/label.h"
#include "io/numbers.h"

enum {
    CHUNK = 512,
    MANY_NUMBERS = 8,
};

bool perron_builder_declare(perron_builder *builder, uint64_t first, uint64_t nodes) {
    builder->ids = PERRON_IDS_DECLARED;
    builder->first = first;
    builder->nodes = (uint32_t)nodes;
    return perron_text_check(builder->text, perron_graph_afford(nodes, &builder->text->scratch));
}

static bool index_numbers(perron_builder *builder, const uint64_t *numbers, size_t count,
                          uint32_t *nodes) {
    return perron_number_table_add(&builder->table, numbers, count, nodes) ||
           PERRON_EXHAUSTED(builder->text);
}

/* Puts the indices of up to CHUNK links in the arrays, from link `at` on. It goes link by link, so
 * that the table has the ids in their order of appearance. */
static bool index_links(perron_builder *builder, const uint64_t *from, const uint64_t *to,
                        size_t count, size_t at) {
    uint64_t numbers[2 * CHUNK];
    uint32_t nodes[2 * CHUNK];
    for (size_t k = 0; k < count; k++) {
        numbers[2 * k] = from[k];
        numbers[2 * k + 1] = to[k];
    }
    if (count && !index_numbers(builder, numbers, 2 * count, nodes)) {
        return false;
    }
    for (size_t k = 0; k < count; k++) {
        builder->arrays[PERRON_FROM].node[at + k] = nodes[2 * k];
        builder->arrays[PERRON_TO].node[at + k] = nodes[2 * k + 1];
    }
    return true;
}

static bool index_small_ids(perron_builder *builder) {
    for (size_t done = 0, links = perron_builder_links(builder); done < links; done += CHUNK) {
        size_t count = links - done < CHUNK ? links - done : CHUNK;
        uint64_t from[CHUNK];
        uint64_t to[CHUNK];
        for (size_t k = 0; k < count; k++) {
            from[k] = builder->arrays[PERRON_FROM].node[done + k];
            to[k] = builder->arrays[PERRON_TO].node[done + k];
        }
        if (!index_links(builder, from, to, count, done)) {
            return false;
        }
    }
    perron_node_array *lone = &builder->arrays[PERRON_LONE];
    for (size_t k = 0; k < lone->count; k++) {
        if (!index_numbers(builder, &(uint64_t){lone->node[k]}, 1, &lone->node[k])) {
            return false;
        }
    }
    return true;
}

static bool spell_out_ids(perron_builder *builder) {
    perron_text_window *text = builder->text;
    uint32_t count = builder->table.count;
    uint64_t *numbers = perron_number_table_unload(&builder->table);
    bool done = (numbers || PERRON_EXHAUSTED(text)) &&
                perron_text_check(text, perron_labels_text(&builder->labels, &text->scratch));
    for (uint32_t node = 0; done && node < count; node++) {
        perron_label_buffer label;
        (void)snprintf(label.text, sizeof label.text, "%" PRIu64, numbers[node]);
        done = perron_label_append(text, builder->labels, perron_span_of(label.text));
    }
    free(numbers);
    bool odd = !builder->in_file_order && perron_builder_links(builder) >= MANY_NUMBERS;
    builder->first_text = odd ? text->blamed : 0;
    return done;
}

bool perron_builder_widen(perron_builder *builder, perron_ids ids) {
    for (; builder->ids < ids; builder->ids++) {
        if (!(builder->ids == PERRON_IDS_SMALL ? index_small_ids(builder)
                                               : spell_out_ids(builder))) {
            return false;
        }
    }
    return true;
}

bool perron_builder_keep_order(perron_builder *builder) {
    builder->in_file_order = true;
    return perron_builder_widen(builder, PERRON_IDS_LARGE);
}

bool perron_builder_admit(perron_builder *builder, perron_span id) {
    uint64_t number = 0;
    if (builder->ids >= PERRON_IDS_TEXT) {
        return true;
    }
    if (!perron_parse_id(id, &number)) {
        return perron_builder_widen(builder, PERRON_IDS_TEXT);
    }
    return number <= UINT32_MAX || perron_builder_widen(builder, PERRON_IDS_LARGE);
}

static bool find_declared(perron_builder *builder, perron_span id, uint32_t *node) {
    uint64_t number = 0;
    double written = 0; /* MATLAB and NumPy save indices as 1.0000000e+00 */
    if (!perron_parse_count(id, &number)) {
        if (!perron_parse_number(id, &written) || written != floor(written)) {
            return PERRON_REFUSE(builder->text, "'%.*s' is not the index of a node",
                                 PERRON_SHOWN(id));
        }
        number = written >= 0 && written <= UINT32_MAX ? (uint64_t)written : UINT64_MAX;
    }
    *node = (uint32_t)(number - builder->first);
    return number - builder->first < builder->nodes ||
           PERRON_REFUSE(builder->text,
                         "the index %.*s is out of range: nodes run from %" PRIu64 " to %" PRIu64,
                         PERRON_SHOWN(id), builder->first, builder->first + builder->nodes - 1);
}

bool perron_builder_node(perron_builder *builder, perron_span id, uint32_t *node) {
    if (!perron_builder_admit(builder, id)) {
        return false;
    }
    if (builder->ids == PERRON_IDS_TEXT) {
        return perron_label_intern(builder->text, builder->labels, id, node);
    }
    if (builder->ids == PERRON_IDS_DECLARED) {
        return find_declared(builder, id, node);
    }
    uint64_t number = 0;
    perron_parse_count(id, &number);
    *node = (uint32_t)number;
    return builder->ids == PERRON_IDS_SMALL || index_numbers(builder, &number, 1, node);
}

bool perron_builder_node_in_order(perron_builder *builder, perron_span id, uint32_t *node) {
    perron_id_run *run = &builder->run;
    bool prefixed = id.length && id.text[0] == 'n';
    uint64_t number = 0;
    bool numbered = perron_parse_id(perron_span_from(id, prefixed), &number);
    if (perron_builder_ids(builder) == 0) {
        *run = (perron_id_run){.first = number, .prefixed = prefixed};
    }
    uint64_t place = numbered && prefixed == run->prefixed ? number - run->first : UINT64_MAX;
    if (place < run->count) {
        *node = (uint32_t)place;
        return true;
    }
    bool done = perron_builder_node(builder, id, node);
    run->count += done && place == run->count && *node == run->count;
    return done;
}

bool perron_builder_index_batch(perron_builder *builder, const perron_link_batch *batch) {
    for (size_t done = 0; done < batch->count; done += CHUNK) {
        size_t count = batch->count - done < CHUNK ? batch->count - done : CHUNK;
        if (!index_links(builder, batch->ids[PERRON_FROM] + done, batch->ids[PERRON_TO] + done,
                         count, perron_builder_links(builder) + done)) {
            return false;
        }
    }
    return true;
}
