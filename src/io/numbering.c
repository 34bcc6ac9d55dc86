/* Puts the nodes in order: as declared, else by value if all ids are integers, else as they first
 * appeared. Gaps between ids make no nodes, and cost no memory. */
#include <stdlib.h>

#include "core/machine.h"
#include "core/memory.h"
#include "io/relabel.h"

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
};

static bool label_by_number(perron_builder *builder, const uint64_t *numbers, uint32_t count) {
    perron_text_window *text = builder->text;
    builder->nodes = count;
    return perron_text_check(
        text, perron_labels_numbers(numbers, count, &builder->labels, &text->scratch));
}

static bool label_by_range(perron_builder *builder) {
    perron_text_window *text = builder->text;
    return perron_text_check(text, perron_labels_range(builder->first, builder->nodes,
                                                       &builder->labels, &text->scratch));
}

/* Which ids each array holds. */
typedef struct census {
    const perron_node_array *arrays;
    size_t range[PERRON_ARRAYS]; /* the largest id + 1 */
    bool *used[PERRON_ARRAYS];
} census;

PERRON_WIDE static uint32_t largest_in(const uint32_t *node, size_t count) {
    uint32_t largest = 0;
    for (size_t k = 0; k < count; k++) {
        largest = node[k] > largest ? node[k] : largest;
    }
    return largest;
}

static void find_range(void *context, size_t a, int member) {
    (void)member;
    census *ids = context;
    ids->range[a] = (size_t)largest_in(ids->arrays[a].node, ids->arrays[a].count) + 1;
}

static void mark_used(void *context, size_t a, int member) {
    (void)member;
    const census *ids = context;
    const uint32_t *node = ids->arrays[a].node;
    bool *used = ids->used[a];
    for (size_t k = 0, count = ids->arrays[a].count; k < count; k++) {
        used[node[k]] = true;
    }
}

static bool close_gaps(perron_builder *builder, const bool *used, size_t range, uint32_t count) {
    uint32_t *map = perron_allocate(range, sizeof *map);
    uint64_t *numbers = perron_allocate(count, sizeof *numbers);
    bool done = (map && numbers) || PERRON_EXHAUSTED(builder->text);
    for (uint32_t id = 0, node = 0; done && node < count; id++) {
        numbers[node] = id;
        map[id] = node;
        node += used[id];
    }
    if (done) {
        perron_builder_renumber(builder, map);
    }
    free(map);
    done = done && label_by_number(builder, numbers, count);
    free(numbers);
    return done;
}

/* Ids that are close together can index an array. */
static bool settle_dense(perron_builder *builder, census *ids, size_t range) {
    bool *used = perron_allocate_zeroed(range, PERRON_ARRAYS * sizeof *used);
    if (!used) {
        return PERRON_EXHAUSTED(builder->text);
    }
    for (int a = 0; a < PERRON_ARRAYS; a++) {
        ids->used[a] = used + a * range;
    }
    perron_builder_for_arrays(builder, mark_used, ids);
    uint32_t count = 0;
    for (size_t id = 0; id < range; id++) {
        used[id] =
            ids->used[PERRON_FROM][id] | ids->used[PERRON_TO][id] | ids->used[PERRON_LONE][id];
        count += used[id];
    }
    builder->nodes = count;
    bool done = count == range ? label_by_range(builder) : close_gaps(builder, used, range, count);
    free(used);
    return done;
}

/* A radix sort of `order` by numbers[order[k]], which ends where it began: the passes are even. */
static void sort_by_number(const uint64_t *numbers, uint32_t count, uint32_t *order,
                           uint32_t *spare) {
    for (uint32_t k = 0; k < count; k++) {
        order[k] = k;
    }
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        uint32_t next[DIGITS + 1] = {0};
        for (uint32_t k = 0; k < count; k++) {
            next[(numbers[k] >> shift) % DIGITS + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            next[digit] += next[digit - 1];
        }
        for (uint32_t k = 0; k < count; k++) {
            spare[next[(numbers[order[k]] >> shift) % DIGITS]++] = order[k];
        }
        uint32_t *sorted = spare;
        spare = order;
        order = sorted;
    }
}

static bool settle_sparse(perron_builder *builder) {
    uint32_t count = builder->table.count;
    uint64_t *numbers = perron_number_table_unload(&builder->table);
    uint64_t *sorted = perron_allocate(count, sizeof *sorted);
    uint32_t *order = perron_allocate_zeroed(count, sizeof *order);
    uint32_t *map = perron_allocate_zeroed(count, sizeof *map);
    bool done = (numbers && sorted && order && map) || PERRON_EXHAUSTED(builder->text);
    if (done) {
        sort_by_number(numbers, count, order, map);
        for (uint32_t node = 0; node < count; node++) {
            sorted[node] = numbers[order[node]];
            map[order[node]] = node;
        }
        perron_builder_renumber(builder, map);
        done = label_by_number(builder, sorted, count);
    }
    free(numbers);
    free(sorted);
    free(order);
    free(map);
    return done;
}

static bool settle_small(perron_builder *builder) {
    census ids = {builder->arrays};
    perron_builder_for_arrays(builder, find_range, &ids);
    size_t range = 0;
    for (int a = 0; a < PERRON_ARRAYS; a++) {
        range = ids.range[a] > range ? ids.range[a] : range;
    }
    /* That takes 7 bytes for each id in the range, which are freed before the graph is built. */
    if (range <= perron_builder_links(builder) + (1 << 21)) {
        return settle_dense(builder, &ids, range);
    }
    return perron_builder_widen(builder, PERRON_IDS_LARGE) && settle_sparse(builder);
}

static bool settle_ids(perron_builder *builder) {
    switch (builder->ids) {
    case PERRON_IDS_SMALL:
        return settle_small(builder);
    case PERRON_IDS_LARGE:
        return settle_sparse(builder);
    case PERRON_IDS_TEXT:
        return perron_settle_text(builder);
    default:
        return label_by_range(builder);
    }
}

bool perron_builder_settle(perron_builder *builder) {
    if (builder->settled) {
        return true;
    }
    builder->settled = true;
    return (!builder->in_file_order || perron_builder_widen(builder, PERRON_IDS_TEXT)) &&
           settle_ids(builder) && (!builder->names || perron_apply_names(builder));
}
