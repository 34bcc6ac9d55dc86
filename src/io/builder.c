#include "io/builder.h"

#include <stdlib.h>

#include "core/machine.h"
#include "core/memory.h"
#include "core/team.h"
#include "io/label.h"

enum {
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
    return perron_builder_admit(builder, to) && perron_builder_node(builder, from, &source) &&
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
        (builder->ids == PERRON_IDS_LARGE && !perron_builder_index_batch(builder, batch))) {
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
