#include "solvers/auto/slices.h"

#include <stdlib.h>

#include "core/machine.h"

enum {
    WINDOW = 4096, /* wider windows pad less, but disturb the order of the sweep more */
    MAX_WIDTH = 64,
};

typedef struct layout {
    auto_plan *plan;
    auto_slices *slices;
    uint32_t *slot; /* for each node */
} layout;

static uint32_t groups_in(uint32_t length) {
    return (length + AUTO_LANES - 1) / AUTO_LANES;
}

/* Deals a run of rows to the lanes in stretches, so that a row's neighbour in the search is in the
 * slice before it, not beside it. A chain of nodes then still gets each new value at once. */
static void deal(const uint32_t *rows, uint32_t begin, uint32_t end, uint32_t *node) {
    uint32_t k = begin;
    for (; k < end && k % AUTO_LANES; k++) {
        node[k] = rows[k];
    }
    uint32_t stretch = (end - k) / AUTO_LANES;
    for (uint32_t slice = 0; slice < stretch; slice++) {
        for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
            node[k + slice * AUTO_LANES + lane] = rows[k + lane * stretch + slice];
        }
    }
    for (k += stretch * AUTO_LANES; k < end; k++) {
        node[k] = rows[k];
    }
}

/* Puts `count` of a block's members, from `first`, into node[] in order of length. */
static void sort_window(const auto_plan *plan, const auto_block *block, uint32_t first,
                        uint32_t count, uint32_t *node) {
    uint8_t key[WINDOW];
    uint32_t sorted[WINDOW];
    uint32_t start[MAX_WIDTH + 4] = {0};
    for (uint32_t k = 0; k < count; k++) {
        uint32_t length = auto_inner_degree(plan, auto_member(block, first + k));
        key[k] = length <= MAX_WIDTH ? (uint8_t)length : MAX_WIDTH + 1;
        start[key[k] + 2]++;
    }
    for (int length = 2; length < MAX_WIDTH + 4; length++) {
        start[length] += start[length - 1];
    }
    for (uint32_t k = 0; k < count; k++) {
        sorted[start[key[k] + 1]++] = auto_member(block, first + k);
    }
    for (int length = 0; length < MAX_WIDTH + 2; length++) {
        deal(sorted, start[length], start[length + 1], node);
    }
}

/* Chooses the form of a slice, and returns the entries that it takes. */
static uint64_t shape_slice(const auto_plan *plan, const uint32_t *node, uint32_t rows,
                            uint8_t *width) {
    uint32_t longest = 0;
    uint64_t along = AUTO_LANES;
    for (uint32_t lane = 0; lane < rows; lane++) {
        uint32_t length = auto_inner_degree(plan, node[lane]);
        longest = length > longest ? length : longest;
        along += (uint64_t)groups_in(length) * AUTO_LANES;
    }
    uint64_t across = (uint64_t)longest * AUTO_LANES;
    *width = longest > MAX_WIDTH || across > 2 * along + MAX_WIDTH ? AUTO_ALONG : (uint8_t)longest;
    return *width == AUTO_ALONG ? along : across;
}

static uint32_t at_most(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Gives the part's nodes their slots. Leaves the number of its entries in first_entry. */
static void arrange_part(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    auto_part *part = &job->plan->parts[index];
    const auto_block *block = &job->plan->blocks[part->block];
    uint32_t *node = job->slices->node + block->first_slot;
    uint8_t *width = job->slices->width + block->first_slot / AUTO_LANES;
    uint64_t entries = 0;
    for (uint32_t first = part->begin; first < part->end; first += WINDOW) {
        uint32_t end = at_most(at_most(first + WINDOW, part->end), block->count);
        sort_window(job->plan, block, first, end - first, node + first);
        for (uint32_t s = first; s < end; s += AUTO_LANES) {
            entries += shape_slice(job->plan, node + s, at_most(end - s, AUTO_LANES),
                                   &width[s / AUTO_LANES]);
        }
        for (uint32_t s = first; s < end; s++) {
            job->slot[node[s]] = s;
        }
    }
    part->first_entry = entries;
}

typedef struct writer {
    const auto_plan *plan;
    const uint32_t *slot;
    uint32_t begin, length; /* the part's slots */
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

/* Writes node i's inner links from `at`, `stride` apart, and returns the node's flags. */
PERRON_KERNEL uint8_t write_row(const writer w, uint32_t i, uint64_t at, uint64_t stride,
                                bool fed) {
    const perron_links links = *w.plan->links;
    uint8_t flags = fed ? AUTO_FED : 0;
    for (uint64_t k = links.start[i], end = links.start[i + 1]; k < end; k++) {
        uint32_t j = links.source[k];
        if (fed && !auto_is_inner(w.plan, j, i)) {
            continue;
        }
        uint32_t slot = w.slot[j];
        slot += -(uint32_t)(slot - w.begin >= w.length) & (w.zero + AUTO_LANES);
        w.entry[at] = j == i ? w.zero : slot;
        flags |= j == i ? AUTO_SELF_LOOP : 0;
        if (w.weight) {
            w.weight[at] = links.weight[k];
        }
        at += stride;
    }
    return flags;
}

/* Returns where the next slice begins. */
static inline uint64_t write_slice(const writer *w, uint64_t at, const uint32_t *node,
                                   uint32_t rows, uint8_t width, uint8_t *flags) {
    bool along = width == AUTO_ALONG;
    uint64_t end = along ? at : at + (uint64_t)width * AUTO_LANES;
    pad(w, at, end - at);
    for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
        uint32_t length = lane < rows ? auto_inner_degree(w->plan, node[lane]) : 0;
        uint64_t first = along ? end + 1 : at + lane;
        if (along) {
            w->entry[end] = groups_in(length);
            end = first + (uint64_t)groups_in(length) * AUTO_LANES;
            pad(w, first + length, end - first - length);
        }
        if (lane < rows) {
            uint64_t stride = along ? 1 : AUTO_LANES;
            flags[lane] = length == auto_in_degree(w->plan, node[lane])
                              ? write_row(*w, node[lane], first, stride, false)
                              : write_row(*w, node[lane], first, stride, true);
        }
    }
    return end;
}

static void write_part(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    const auto_slices *slices = job->slices;
    const auto_part *part = &job->plan->parts[index];
    const auto_block *block = &job->plan->blocks[part->block];
    const writer w = {job->plan,    job->slot,     part->begin,   part->end - part->begin,
                      block->slots, slices->entry, slices->weight};
    uint64_t at = part->first_entry;
    for (uint32_t s = part->begin; s < part->end; s += AUTO_LANES) {
        uint64_t global = block->first_slot + s;
        at = write_slice(&w, at, slices->node + global, at_most(block->count - s, AUTO_LANES),
                         slices->width[global / AUTO_LANES], slices->flags + global);
    }
}

perron_status auto_slices_build(auto_plan *plan, perron_team *team, auto_slices *slices,
                                perron_error *error) {
    *slices = (auto_slices){0};
    if (plan->block_count == 0) {
        return PERRON_OK;
    }
    layout job = {plan, slices, perron_allocate(plan->links->nodes, sizeof(uint32_t))};
    slices->node = perron_allocate(plan->slot_count, sizeof(uint32_t));
    slices->flags = perron_allocate(plan->slot_count, 1);
    slices->width = perron_allocate(plan->slot_count / AUTO_LANES, 1);
    bool allocated = job.slot && slices->node && slices->flags && slices->width;
    team = plan->swept_links + plan->slot_count > 50000 ? team : NULL;
    if (allocated) {
        perron_team_run(team, plan->part_count, arrange_part, &job);
        uint64_t entries = 0;
        for (auto_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
            entries += part->first_entry;
            part->first_entry = entries - part->first_entry;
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
    *slices = (auto_slices){0};
}
