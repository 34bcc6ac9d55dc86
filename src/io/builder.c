#include "io/builder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/graph.h"
#include "core/machine.h"
#include "core/memory.h"
#include "core/team.h"
#include "io/label.h"
#include "io/numbers.h"

enum {
    CHUNK = 512,
    MANY_NUMBERS = 8,
    LEAP_FROM = 1 << 17,
    LEAP_TO = 1 << 22,
};

void perron_builder_free(perron_builder *builder) {
    for (int a = 0; a < PERRON_ARRAYS; a++) {
        free(builder->arrays[a].node);
    }
    free(builder->weight);
    free(builder->table.slots);
    free(builder->named.node);
    perron_labels_free(builder->labels);
    perron_labels_free(builder->names);
}

/* An array that has outgrown the cache leaps to a size that spares it many copies and page faults.
 * Pages that it never reaches take no memory. */
static void *enlarge(void *array, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity || needed < LEAP_FROM || needed > LEAP_TO) {
        return perron_grow(array, capacity, needed, size);
    }
    void *larger = perron_allocate(LEAP_TO, size);
    if (larger && array) {
        memcpy(larger, array, *capacity * size);
        free(array);
    }
    *capacity = larger ? LEAP_TO : *capacity;
    return larger;
}

static inline bool reserve(perron_builder *builder, perron_node_array *array, size_t more) {
    if (array->count + more <= array->capacity) {
        return true;
    }
    uint32_t *grown = enlarge(array->node, &array->capacity, array->count + more, sizeof *grown);
    array->node = grown ? grown : array->node;
    return grown || PERRON_EXHAUSTED(builder->text);
}

static inline bool push(perron_builder *builder, perron_node_array *array, uint32_t node) {
    if (!reserve(builder, array, 1)) {
        return false;
    }
    array->node[array->count++] = node;
    return true;
}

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
    builder->first_text = perron_builder_links(builder) >= MANY_NUMBERS ? text->blamed : 0;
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

/* Makes sure that the arrays' form can hold this id. */
static inline bool admit(perron_builder *builder, perron_span id) {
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
    if (!admit(builder, id)) {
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

bool perron_builder_mention(perron_builder *builder, perron_span id) {
    uint32_t node = 0;
    return perron_builder_node(builder, id, &node) &&
           push(builder, &builder->arrays[PERRON_LONE], node);
}

bool perron_builder_name(perron_builder *builder, uint32_t node, perron_span name) {
    perron_text_window *text = builder->text;
    return !name.length ||
           ((builder->names ||
             perron_text_check(text, perron_labels_text(&builder->names, &text->scratch))) &&
            perron_label_append(text, builder->names, name) &&
            push(builder, &builder->named, node));
}

/* Adds the weights of the next `count` links, which have none if `weight` is NULL. */
static bool add_weights(perron_builder *builder, const double *weight, size_t count) {
    size_t links = perron_builder_links(builder);
    size_t known = builder->weight ? links : 0;
    double *grown =
        enlarge(builder->weight, &builder->weight_capacity, links + count, sizeof *grown);
    if (!grown) {
        return PERRON_EXHAUSTED(builder->text);
    }
    builder->weight = grown;
    for (size_t k = known; k < (weight ? links : links + count); k++) {
        grown[k] = 1;
    }
    if (weight) {
        memcpy(grown + links, weight, count * sizeof *weight);
        builder->weights_given += count;
    }
    return true;
}

static inline bool store(perron_builder *builder, uint32_t from, uint32_t to, double weight) {
    bool given = !isnan(weight);
    return (!(given || builder->weight) || add_weights(builder, given ? &weight : NULL, 1)) &&
           push(builder, &builder->arrays[PERRON_TO], to) &&
           push(builder, &builder->arrays[PERRON_FROM], from);
}

/* A file with links of both kinds gives a directed graph, with a pair for each two-way link. */
static bool add_reverse(perron_builder *builder, size_t link) {
    uint32_t from = builder->arrays[PERRON_TO].node[link];
    uint32_t to = builder->arrays[PERRON_FROM].node[link];
    return from == to ||
           store(builder, from, to, builder->weight ? builder->weight[link] : PERRON_NO_WEIGHT);
}

bool perron_builder_join(perron_builder *builder, uint32_t from, uint32_t to, double weight,
                         bool two_way) {
    size_t links = perron_builder_links(builder);
    two_way |= builder->treat_as_two_way;
    if (links == 0 || (builder->undirected && !two_way)) {
        builder->undirected = two_way;
        for (size_t k = 0; k < links; k++) {
            if (!add_reverse(builder, k)) {
                return false;
            }
        }
    }
    return store(builder, from, to, weight) &&
           (two_way == builder->undirected ||
            add_reverse(builder, perron_builder_links(builder) - 1));
}

bool perron_builder_link(perron_builder *builder, perron_span from, perron_span to, double weight,
                         bool two_way) {
    uint32_t source = 0;
    uint32_t target = 0;
    return admit(builder, to) && perron_builder_node(builder, from, &source) &&
           perron_builder_node(builder, to, &target) &&
           perron_builder_join(builder, source, target, weight, two_way);
}

/* Returns the bits that any of the numbers has. */
PERRON_WIDE static uint64_t narrow(const uint64_t *numbers, size_t count, uint64_t first,
                                   uint32_t *nodes) {
    uint64_t bits = 0;
    for (size_t k = 0; k < count; k++) {
        bits |= numbers[k];
        nodes[k] = (uint32_t)(numbers[k] - first);
    }
    return bits;
}

static bool index_batch(perron_builder *builder, const perron_link_batch *batch) {
    for (size_t done = 0; done < batch->count; done += CHUNK) {
        size_t count = batch->count - done < CHUNK ? batch->count - done : CHUNK;
        if (!index_links(builder, batch->ids[PERRON_FROM] + done, batch->ids[PERRON_TO] + done,
                         count, perron_builder_links(builder) + done)) {
            return false;
        }
    }
    return true;
}

bool perron_builder_add_batch(perron_builder *builder, const perron_link_batch *batch) {
    if ((batch->weight || builder->weight) && !add_weights(builder, batch->weight, batch->count)) {
        return false;
    }
    uint64_t bits = 0;
    for (int end = PERRON_FROM; end <= PERRON_TO; end++) {
        perron_node_array *array = &builder->arrays[end];
        if (!reserve(builder, array, batch->count)) {
            return false;
        }
        bits |= narrow(batch->ids[end], batch->count, builder->first, array->node + array->count);
    }
    if ((bits > UINT32_MAX && !perron_builder_widen(builder, PERRON_IDS_LARGE)) ||
        (builder->ids == PERRON_IDS_LARGE && !index_batch(builder, batch))) {
        return false;
    }
    builder->arrays[PERRON_FROM].count += batch->count;
    builder->arrays[PERRON_TO].count += batch->count;
    return true;
}

typedef struct renumbering {
    const perron_node_array *arrays;
    const uint32_t *map;
} renumbering;

static void renumber_array(void *context, size_t index, int member) {
    (void)member;
    const renumbering *job = context;
    uint32_t *node = job->arrays[index].node;
    for (size_t k = 0, count = job->arrays[index].count; k < count; k++) {
        node[k] = job->map[node[k]];
    }
}

void perron_builder_for_arrays(const perron_builder *builder, perron_task *task, void *context) {
    perron_team *team = perron_builder_links(builder) > LEAP_FROM ? builder->team : NULL;
    perron_team_run(team, PERRON_ARRAYS, task, context);
}

void perron_builder_renumber(perron_builder *builder, const uint32_t *map) {
    perron_builder_for_arrays(builder, renumber_array, &(renumbering){builder->arrays, map});
}

void perron_builder_drop_unit_weights(perron_builder *builder) {
    for (size_t k = 0; builder->weight && k < perron_builder_links(builder); k++) {
        if (builder->weight[k] != 1) {
            return;
        }
    }
    free(builder->weight);
    builder->weight = NULL;
    builder->weight_capacity = 0;
}
