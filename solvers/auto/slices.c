#include "solvers/auto/slices.h"

#include <stdlib.h>

#include "core/machine.h"
#include "solvers/auto/arrange.h"

/* Fewer links than this are laid out sooner than a thread wakes. */
#define WORTH_THREADS 50000

typedef struct layout {
    auto_plan *plan;
    auto_slices *slices;
    uint32_t *slot; /* for each node */
} layout;

/* Leaves the number of the part's entries in its end_entry. */
static void arrange_part(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    auto_part *part = &job->plan->parts[index];
    part->end_entry = auto_arrange_part(job->plan, part, job->slices, job->slot);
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
    team = plan->swept_links + plan->slot_count > WORTH_THREADS ? team : NULL;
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
