#include "solvers/auto/slices.h"

#include <stdlib.h>
#include <string.h>

#include "core/links.h"
#include "core/machine.h"

enum {
    /* Wider windows pad less, but disturb the order of the sweep more. A power of 2 would deal rows
     * to the lanes at strides that collide in the cache. */
    WINDOW = 505 * AUTO_LANES,
    STRETCH = 12,
    CHAIN_SAMPLES = 5,
};

typedef struct layout {
    auto_plan *plan;
    auto_slices *slices;
    uint32_t *slot; /* for each node */
} layout;

static uint32_t at_most(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t groups_in(uint32_t length) {
    return (length + AUTO_LANES - 1) / AUTO_LANES;
}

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

/* Gives the part's nodes their slots. Leaves the number of its entries in end_entry. */
static void arrange_part(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    auto_part *part = &job->plan->parts[index];
    const auto_block *block = &job->plan->blocks[part->block];
    uint32_t *node = job->slices->node + block->first_slot;
    uint8_t *width = job->slices->width + block->first_slot / AUTO_LANES;
    uint8_t *flags = job->slices->flags + block->first_slot;
    uint64_t entries = 0;
    for (uint32_t first = part->begin; first < part->end; first += WINDOW) {
        uint32_t end = at_most(at_most(first + WINDOW, part->end), block->count);
        sort_window(job->plan, block, first, end - first, node + first, flags + first);
        for (uint32_t s = first; s < end; s += AUTO_LANES) {
            entries += shape_slice(job->plan, node + s, flags + s, at_most(end - s, AUTO_LANES),
                                   &width[s / AUTO_LANES]);
        }
        for (uint32_t s = first; s < end; s++) {
            job->slot[node[s]] = s;
        }
    }
    part->end_entry = entries;
}

typedef struct writer {
    const auto_plan *plan;
    const uint32_t *slot;
    uint32_t begin, length; /* the strip's slots */
    uint32_t zero;          /* the index of a zero in z */
    uint32_t *entry;
    double *weight;
} writer;

static inline void pad(const writer *w, uint64_t at, uint64_t count) {
    for (uint64_t k = at; k < at + count; k++) {
        w->entry[k] = w->zero;
    }
    for (uint64_t k = at; w->weight && k < at + count; k++) {
        w->weight[k] = 0;
    }
}

/* Writes the `length` inner links of node i from `at`, `stride` apart. Returns whether it left out
 * a link from node `self`. A link from outside is written too, and then overwritten, to save a
 * branch. */
PERRON_KERNEL bool write_row(const writer w, uint32_t i, uint32_t length, uint32_t self,
                             uint64_t at, uint64_t stride, bool fed) {
    const perron_links links = *w.plan->links;
    bool looped = false;
    for (uint64_t k = links.start[i], end = at + length * stride; at < end; k++) {
        uint32_t j = links.source[k];
        uint32_t slot = w.slot[j];
        if (w.length < w.zero) {
            slot += -(uint32_t)(slot - w.begin >= w.length) & (w.zero + AUTO_LANES);
        }
        w.entry[at] = j == self ? w.zero : slot;
        looped |= j == self;
        if (w.weight) {
            w.weight[at] = links.weight[k];
        }
        at += fed ? stride * auto_is_inner(w.plan, j, i) : stride;
    }
    return looped;
}

/* Returns where the next slice begins. */
static inline uint64_t write_slice(const writer *w, uint64_t at, const uint32_t *node,
                                   uint32_t rows, uint8_t width, uint8_t *flags) {
    bool along = width == AUTO_ALONG;
    uint64_t end = along ? at : at + (uint64_t)width * AUTO_LANES;
    pad(w, at, end - at);
    for (uint32_t lane = 0; lane < rows; lane++) {
        uint32_t i = node[lane];
        uint32_t length = auto_inner_degree(w->plan, i);
        bool fed = length != auto_in_degree(w->plan, i);
        flags[lane] |= fed ? AUTO_FED : 0;
        if (flags[lane] & AUTO_TWIN) {
            w->entry[end++] = AUTO_SAME_SUM;
            continue;
        }
        uint64_t first = along ? end + 1 : at + lane;
        if (along) {
            w->entry[end] = groups_in(length);
            end = first + (uint64_t)groups_in(length) * AUTO_LANES;
            pad(w, first + length, end - first - length);
        }
        uint32_t self = flags[lane] & AUTO_HAS_TWIN ? UINT32_MAX : i; /* a shared sum is whole */
        uint64_t stride = along ? 1 : AUTO_LANES;
        bool looped = fed ? write_row(*w, i, length, self, first, stride, true)
                          : write_row(*w, i, length, self, first, stride, false);
        flags[lane] |= looped ? AUTO_SELF_LOOP : 0;
    }
    for (uint32_t lane = rows; along && lane < AUTO_LANES; lane++) {
        w->entry[end++] = 0;
    }
    return end;
}

/* The rows lie all over memory, so ask early: first for where they start, then for them. */
PERRON_KERNEL void fetch_rows(const perron_links *links, const uint32_t *node, uint32_t slot,
                              uint32_t end) {
    for (uint32_t s = slot + AUTO_LANES; s < slot + 2 * AUTO_LANES && s + AUTO_LANES < end; s++) {
        __builtin_prefetch(links->start + node[s + AUTO_LANES]);
        __builtin_prefetch(links->source + links->start[node[s]]);
        __builtin_prefetch(links->source + links->start[node[s] + 1]);
    }
}

static void write_part(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    const auto_slices *slices = job->slices;
    const auto_part *part = &job->plan->parts[index];
    const auto_block *block = &job->plan->blocks[part->block];
    uint32_t waves = block->parts / block->strips;
    const auto_part *strip = part - (index - block->first_part) % waves;
    const writer w = {.plan = job->plan,
                      .slot = job->slot,
                      .begin = strip->begin,
                      .length = strip[waves - 1].end - strip->begin,
                      .zero = block->slots,
                      .entry = slices->entry,
                      .weight = slices->weight};
    uint64_t at = part->first_entry;
    for (uint32_t s = part->begin; s < part->end; s += AUTO_LANES) {
        uint64_t global = block->first_slot + s;
        fetch_rows(job->plan->links, slices->node + block->first_slot, s,
                   at_most(part->end, block->count));
        at = write_slice(&w, at, slices->node + global, at_most(block->count - s, AUTO_LANES),
                         slices->width[global / AUTO_LANES], slices->flags + global);
    }
}

perron_status auto_slices_build(auto_plan *plan, perron_team *team, auto_slices *slices,
                                perron_error *error) {
    *slices = (auto_slices){0};
    if (plan->part_count == 0) {
        return PERRON_OK;
    }
    /* A link of weight 0 may come from a dangling node, which has no slot. Any will do for it. */
    layout job = {plan, slices,
                  (plan->links->weight ? perron_allocate_zeroed
                                       : perron_allocate)(plan->links->nodes, sizeof(uint32_t))};
    slices->node = perron_allocate(plan->slot_count, sizeof(uint32_t));
    slices->flags = perron_allocate(plan->slot_count, 1);
    slices->width = perron_allocate(plan->slot_count / AUTO_LANES, 1);
    bool allocated = job.slot && slices->node && slices->flags && slices->width;
    team = plan->swept_links + plan->slot_count > 50000 ? team : NULL;
    if (allocated) {
        perron_team_run(team, plan->part_count, arrange_part, &job);
        uint64_t entries = 0;
        for (auto_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
            part->first_entry = entries;
            part->end_entry = entries += part->end_entry;
        }
        slices->entry = perron_allocate(entries, sizeof(uint32_t));
        slices->weight = plan->links->weight ? perron_allocate(entries, sizeof(double)) : NULL;
        allocated = slices->entry && (slices->weight || !plan->links->weight);
    }
    if (allocated) {
        perron_team_run(team, plan->part_count, write_part, &job);
    }
    free(job.slot);
    return allocated ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

void auto_slices_clear(auto_slices *slices) {
    free(slices->node);
    free(slices->flags);
    free(slices->width);
    free(slices->entry);
    free(slices->weight);
    free(slices->halo);
    *slices = (auto_slices){0};
}
