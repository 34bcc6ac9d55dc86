#include "core/labels.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/memory.h"

/* One place in the hash table, which is probed linearly. */
typedef struct slot {
    uint32_t hash;
    uint32_t entry; /* 0 if empty; else the node + 1, and SHARED if a later node has its name */
} slot;

#define SHARED 0x80000000U

struct perron_labels {
    uint32_t count;
    uint64_t first;    /* a range */
    uint64_t *numbers; /* or a list of numbers */
    char *text;        /* or strings, end to end */
    size_t *offset;    /* where each begins, and where the last one ends */
    size_t text_capacity, offset_capacity;
    slot *slots;
    size_t slot_count; /* a power of 2, at least twice the count */
};

perron_status perron_labels_range(uint64_t first, uint32_t count, perron_labels **labels,
                                  perron_error *error) {
    *labels = malloc(sizeof **labels);
    if (!*labels) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    **labels = (perron_labels){.first = first, .count = count};
    return PERRON_OK;
}

static perron_status discard(perron_labels **labels, perron_error *error) {
    perron_labels_free(*labels);
    *labels = NULL;
    return PERRON_OUT_OF_MEMORY(error);
}

perron_status perron_labels_numbers(const uint64_t *numbers, uint32_t count, perron_labels **labels,
                                    perron_error *error) {
    *labels = NULL;
    for (uint32_t i = 1; i < count; i++) {
        if (numbers[i] <= numbers[i - 1]) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "numbers that name nodes must increase");
        }
    }
    perron_status status = perron_labels_range(count ? numbers[0] : 0, count, labels, error);
    if (status || count == 0 || numbers[count - 1] - numbers[0] == count - 1) {
        return status;
    }
    (*labels)->numbers = perron_allocate(count, sizeof *numbers);
    if (!(*labels)->numbers) {
        return discard(labels, error);
    }
    memcpy((*labels)->numbers, numbers, count * sizeof *numbers);
    return PERRON_OK;
}

perron_status perron_labels_text(perron_labels **labels, perron_error *error) {
    perron_status status = perron_labels_range(0, 0, labels, error);
    if (status) {
        return status;
    }
    perron_labels *made = *labels;
    made->slot_count = 16;
    made->slots = calloc(made->slot_count, sizeof(slot));
    made->offset = perron_grow(NULL, &made->offset_capacity, 1, sizeof(size_t));
    if (!made->slots || !made->offset) {
        return discard(labels, error);
    }
    made->offset[0] = 0;
    return PERRON_OK;
}

/* PERRON_NO_NODE for an empty slot. */
static uint32_t node_in(slot place) {
    return (place.entry & ~SHARED) - 1;
}

static inline bool is_called(const perron_labels *labels, uint32_t node, const char *text,
                             size_t length) {
    const size_t *offset = &labels->offset[node];
    return offset[1] - offset[0] == length + 1 &&
           memcmp(labels->text + offset[0], text, length) == 0;
}

/* The slot that holds this text, or the empty one where it belongs. */
static slot *probe(const perron_labels *labels, const char *text, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        slot *place = &labels->slots[at & (labels->slot_count - 1)];
        if (!place->entry ||
            (place->hash == hash && is_called(labels, node_in(*place), text, length))) {
            return place;
        }
    }
}

static bool double_the_table(perron_labels *labels) {
    size_t count = 2 * labels->slot_count;
    slot *slots = perron_allocate_zeroed(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t old = 0; old < labels->slot_count; old++) {
        if (labels->slots[old].entry) {
            size_t at = labels->slots[old].hash & (count - 1);
            while (slots[at].entry) {
                at = (at + 1) & (count - 1);
            }
            slots[at] = labels->slots[old];
        }
    }
    free(labels->slots);
    labels->slots = slots;
    labels->slot_count = count;
    return true;
}

static perron_status add(perron_labels *labels, const char *text, size_t length, uint32_t hash,
                         perron_error *error) {
    if (labels->count == PERRON_MAX_NODES) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "more than %u nodes", PERRON_MAX_NODES);
    }
    size_t used = labels->offset[labels->count];
    char *grown = perron_grow(labels->text, &labels->text_capacity, used + length + 1, 1);
    labels->text = grown ? grown : labels->text;
    size_t *offset = perron_grow(labels->offset, &labels->offset_capacity,
                                 (size_t)labels->count + 2, sizeof *offset);
    labels->offset = offset ? offset : labels->offset;
    if (!grown || !offset ||
        (labels->count >= labels->slot_count / 2 && !double_the_table(labels))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    slot *place = probe(labels, text, length, hash);
    memcpy(grown + used, text, length);
    grown[used + length] = '\0';
    offset[++labels->count] = used + length + 1;
    *place = (slot){hash, place->entry ? place->entry | SHARED : labels->count};
    return PERRON_OK;
}

static uint32_t hash_of(const char *text, size_t length) {
    return (uint32_t)XXH3_64bits(text, length);
}

static perron_status not_text(perron_error *error) {
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "text cannot be added to numbered labels");
}

perron_status perron_labels_intern(perron_labels *labels, const char *text, size_t length,
                                   uint32_t *node, perron_error *error) {
    if (!labels->slots) {
        return not_text(error);
    }
    uint32_t hash = hash_of(text, length);
    slot place = *probe(labels, text, length, hash);
    *node = place.entry ? node_in(place) : labels->count;
    return place.entry ? PERRON_OK : add(labels, text, length, hash, error);
}

perron_status perron_labels_append(perron_labels *labels, const char *text, size_t length,
                                   perron_error *error) {
    return labels->slots ? add(labels, text, length, hash_of(text, length), error)
                         : not_text(error);
}

/* A look-up reads a slot, then an offset, then text. Each loop asks for what the next will read. */
void perron_labels_find_many(const perron_labels *labels, perron_label_query *queries,
                             size_t count) {
    size_t mask = labels->slot_count - 1;
    for (perron_label_query *query = queries; query < queries + count; query++) {
        query->hash = hash_of(query->text, query->length);
        __builtin_prefetch(&labels->slots[query->hash & mask]);
    }
    for (perron_label_query *query = queries; query < queries + count; query++) {
        size_t at = query->hash & mask;
        while (labels->slots[at].hash != query->hash && labels->slots[at].entry) {
            at = (at + 1) & mask;
        }
        query->node = node_in(labels->slots[at]);
        __builtin_prefetch(&labels->offset[query->node == PERRON_NO_NODE ? 0 : query->node]);
    }
    for (perron_label_query *query = queries; query < queries + count; query++) {
        if (query->node != PERRON_NO_NODE) {
            __builtin_prefetch(labels->text + labels->offset[query->node]);
            __builtin_prefetch(labels->text + labels->offset[query->node + 1] - 1);
        }
    }
    for (perron_label_query *query = queries; query < queries + count; query++) {
        if (query->node != PERRON_NO_NODE &&
            !is_called(labels, query->node, query->text, query->length)) {
            query->node = node_in(*probe(labels, query->text, query->length, query->hash));
        }
    }
}

uint32_t perron_labels_count(const perron_labels *labels) {
    return labels->count;
}

uint64_t perron_labels_number(const perron_labels *labels, uint32_t node) {
    return labels->numbers ? labels->numbers[node] : labels->first + node;
}

const char *perron_labels_get(const perron_labels *labels, uint32_t node,
                              perron_label_buffer *buffer) {
    if (labels->slots) {
        return labels->text + labels->offset[node];
    }
    (void)snprintf(buffer->text, sizeof buffer->text, "%" PRIu64,
                   perron_labels_number(labels, node));
    return buffer->text;
}

/* Only a number's own spelling names it: 007 is not 7. */
static bool find_number(const perron_labels *labels, const char *text, size_t length,
                        uint32_t *node) {
    uint64_t number = 0;
    for (size_t k = 0; k < length; k++) {
        if (text[k] < '0' || text[k] > '9' || (k > 0 && number == 0) ||
            __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, text[k] - '0', &number)) {
            return false;
        }
    }
    uint32_t low = 0;
    for (uint32_t high = labels->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (perron_labels_number(labels, middle) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *node = low;
    return length > 0 && low < labels->count && perron_labels_number(labels, low) == number;
}

perron_status perron_labels_find(const perron_labels *labels, const char *text, size_t length,
                                 uint32_t *node, perron_error *error) {
    int shown = length < 200 ? (int)length : 200;
    if (labels->slots) {
        slot place = *probe(labels, text, length, hash_of(text, length));
        if (place.entry & SHARED) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "several nodes are called '%.*s'", shown,
                               text);
        }
        if (place.entry) {
            *node = node_in(place);
            return PERRON_OK;
        }
    } else if (find_number(labels, text, length, node)) {
        return PERRON_OK;
    }
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "the graph has no node '%.*s'", shown, text);
}

void perron_labels_free(perron_labels *labels) {
    if (labels) {
        free(labels->numbers);
        free(labels->text);
        free(labels->offset);
        free(labels->slots);
        free(labels);
    }
}
