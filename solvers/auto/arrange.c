#include "solvers/auto/arrange.h"

#include <stdlib.h>
#include <string.h>

#include "core/links.h"

enum {
    /* Wider windows pad less, but disturb the order of the sweep more. A power of 2 would deal rows
     * to the lanes at strides that collide in the cache. */
    WINDOW = 505 * AUTO_LANES,
    STRETCH = 12,
    CHAIN_SAMPLES = 5,
};

/* Whether most of a sample of the rows have a link from the row before. */
static bool form_a_chain(const perron_links *links, const uint32_t *rows, uint32_t count) {
    int linked = 0;
    for (uint32_t sample = 1; sample <= CHAIN_SAMPLES && count >= 2 * AUTO_LANES; sample++) {
        uint32_t k = count * sample / (CHAIN_SAMPLES + 1);
        linked += perron_weight_between(links, rows[k - 1], rows[k]) > 0;
    }
    return 2 * linked > CHAIN_SAMPLES;
}

/* Deals a run of rows to the lanes in stretches, so that a row's neighbour in the search is in the
 * slice before it, not beside it, and its new value is seen at once. Long stretches scatter
 * neighbours over the cache, so they are kept for chains. */
static void deal(const perron_links *links, const uint32_t *rows, uint32_t begin, uint32_t end,
                 uint32_t *node) {
    uint32_t k = begin;
    for (; k < end && k % AUTO_LANES; k++) {
        node[k] = rows[k];
    }
    uint32_t longest = form_a_chain(links, rows + k, end - k) ? WINDOW : STRETCH;
    while (end - k >= AUTO_LANES) {
        uint32_t stretch = at_most((end - k) / AUTO_LANES, longest);
        for (uint32_t slice = 0; slice < stretch; slice++) {
            for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
                node[k + slice * AUTO_LANES + lane] = rows[k + lane * stretch + slice];
            }
        }
        k += stretch * AUTO_LANES;
    }
    for (; k < end; k++) {
        node[k] = rows[k];
    }
}

static bool same_row(const perron_links *links, uint32_t a, uint32_t b) {
    uint64_t i = links->start[a];
    uint64_t j = links->start[b];
    uint64_t length = links->start[a + 1] - i;
    return length == links->start[b + 1] - j &&
           memcmp(links->source + i, links->source + j, length * sizeof *links->source) == 0 &&
           (!links->weight ||
            memcmp(links->weight + i, links->weight + j, length * sizeof(double)) == 0);
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Sorts long rows by their length and a sample of their links, which brings twins together. */
static void pair_twins(const perron_links *links, const uint32_t *rows, uint32_t count,
                       uint32_t *node, uint8_t *flags) {
    uint64_t key[WINDOW];
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t *row = links->source + links->start[rows[k]];
        uint64_t length = links->start[rows[k] + 1] - links->start[rows[k]];
        key[k] =
            (length << 20 | (row[0] + row[length / 2] + row[length - 1]) % (1 << 20)) * WINDOW + k;
    }
    qsort(key, count, sizeof *key, by_value);
    for (uint32_t k = 0; k < count; k++) {
        node[k] = rows[key[k] % WINDOW];
        if (k > 0 && key[k] / WINDOW == key[k - 1] / WINDOW &&
            same_row(links, node[k], node[k - 1])) {
            flags[k] |= AUTO_TWIN;
            flags[k - 1] |= AUTO_HAS_TWIN;
        }
    }
}

/* Puts `count` of a block's members, from `first`, into node[] in order of length. */
static void sort_window(const auto_plan *plan, const auto_block *block, uint32_t first,
                        uint32_t count, uint32_t *node, uint8_t *flags) {
    uint8_t key[WINDOW];
    uint32_t sorted[WINDOW];
    uint32_t start[AUTO_MAX_WIDTH + 4] = {0};
    for (uint32_t k = 0; k < count; k++) {
        uint32_t length = auto_inner_degree(plan, block->members[first + k]);
        key[k] = length <= AUTO_MAX_WIDTH ? (uint8_t)length : AUTO_MAX_WIDTH + 1;
        start[key[k] + 2]++;
    }
    for (int length = 2; length < AUTO_MAX_WIDTH + 4; length++) {
        start[length] += start[length - 1];
    }
    for (uint32_t k = 0; k < count; k++) {
        sorted[start[key[k] + 1]++] = block->members[first + k];
    }
    for (int length = 0; length <= AUTO_MAX_WIDTH; length++) {
        deal(plan->links, sorted, start[length], start[length + 1], node);
    }
    uint32_t short_rows = start[AUTO_MAX_WIDTH + 1];
    memset(flags, 0, count);
    pair_twins(plan->links, sorted + short_rows, count - short_rows, node + short_rows,
               flags + short_rows);
}

/* Chooses the form of a slice, and returns the entries that it takes. */
static uint64_t shape_slice(const auto_plan *plan, const uint32_t *node, const uint8_t *flags,
                            uint32_t rows, uint8_t *width) {
    uint32_t longest = 0;
    uint64_t along = AUTO_LANES;
    for (uint32_t lane = 0; lane < rows; lane++) {
        uint32_t length = auto_inner_degree(plan, node[lane]);
        longest = length > longest ? length : longest;
        along += flags[lane] & AUTO_TWIN ? 0 : (uint64_t)groups_in(length) * AUTO_LANES;
    }
    uint64_t across = (uint64_t)longest * AUTO_LANES;
    *width = longest > AUTO_MAX_WIDTH || across > 2 * along + AUTO_MAX_WIDTH ? AUTO_ALONG
                                                                             : (uint8_t)longest;
    return *width == AUTO_ALONG ? along : across;
}

uint64_t auto_arrange_part(const auto_plan *plan, const auto_part *part, const auto_slices *slices,
                           uint32_t *slot) {
    const auto_block *block = &plan->blocks[part->block];
    uint32_t *node = slices->node + block->first_slot;
    uint8_t *width = slices->width + block->first_slot / AUTO_LANES;
    uint8_t *flags = slices->flags + block->first_slot;
    uint64_t entries = 0;
    for (uint32_t first = part->begin; first < part->end; first += WINDOW) {
        uint32_t end = at_most(at_most(first + WINDOW, part->end), block->count);
        sort_window(plan, block, first, end - first, node + first, flags + first);
        for (uint32_t s = first; s < end; s += AUTO_LANES) {
            entries += shape_slice(plan, node + s, flags + s, at_most(end - s, AUTO_LANES),
                                   &width[s / AUTO_LANES]);
        }
        for (uint32_t s = first; s < end; s++) {
            slot[node[s]] = s;
        }
    }
    return entries;
}
