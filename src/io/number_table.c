/* A hash table, probed linearly. Looking up many numbers at once lets their cache misses overlap.
 */
#include "io/number_table.h"

#include <stdlib.h>

#include "core/memory.h"

enum {
    LOOK_AHEAD = 16
};

static inline size_t home(const perron_number_table *table, uint64_t number) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t hash = number * golden;
    hash = (hash ^ (hash >> 32)) * golden;
    return (size_t)(hash >> 32) & (table->size - 1);
}

static inline perron_number_slot *probe(const perron_number_table *table, uint64_t number) {
    size_t at = home(table, number);
    while (table->slots[at].number != number && table->slots[at].entry) {
        at = (at + 1) & (table->size - 1);
    }
    return &table->slots[at];
}

static bool enlarge(perron_number_table *table) {
    perron_number_table larger = {NULL, table->size ? 2 * table->size : 64, table->count};
    larger.slots = perron_allocate_zeroed(larger.size, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t at = 0; at < table->size; at++) {
        if (table->slots[at].entry) {
            *probe(&larger, table->slots[at].number) = table->slots[at];
        }
    }
    free(table->slots);
    *table = larger;
    return true;
}

bool perron_number_table_add(perron_number_table *table, const uint64_t *numbers, size_t count,
                             uint32_t *indices) {
    for (size_t k = 0; k < count; k++) {
        if (table->count >= table->size / 2 &&
            (table->count > PERRON_MAX_NODES || !enlarge(table))) {
            return false;
        }
        if (k + LOOK_AHEAD < count) {
            __builtin_prefetch(&table->slots[home(table, numbers[k + LOOK_AHEAD])]);
        }
        perron_number_slot *slot = probe(table, numbers[k]);
        if (!slot->entry) {
            *slot = (perron_number_slot){numbers[k], ++table->count};
        }
        indices[k] = slot->entry - 1;
    }
    return true;
}

uint64_t *perron_number_table_unload(perron_number_table *table) {
    uint64_t *numbers = perron_allocate_zeroed(table->count, sizeof *numbers);
    for (size_t at = 0; numbers && at < table->size; at++) {
        if (table->slots[at].entry) {
            numbers[table->slots[at].entry - 1] = table->slots[at].number;
        }
    }
    free(table->slots);
    *table = (perron_number_table){0};
    return numbers;
}
