#include "solvers/auto/slices.h"

#include <stdlib.h>
#include <string.h>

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

/* Fills one group of entries with padding. */
PERRON_KERNEL void pad(const writer *w, uint64_t at) {
    for (size_t lane = 0; lane < AUTO_LANES; lane++) {
        w->entry[at + lane] = w->zero;
    }
    if (w->weight) {
        memset(w->weight + at, 0, AUTO_LANES * sizeof *w->weight);
    }
}

/* Writes the slots of node i's inner links from `at`, `stride` apart, and returns its flag for
 * being fed. A link from outside is written too, and then overwritten, to save a branch. */
PERRON_KERNEL uint8_t write_row(const writer *w, uint32_t i, uint64_t at, uint64_t stride) {
    const perron_links links = *w->plan->links;
    uint64_t k = links.start[i];
    uint64_t length = auto_inner_degree(w->plan, i);
    bool fed = length != links.start[i + 1] - k;
    for (uint64_t end = at + length * stride; at < end; k++) {
        uint32_t j = links.source[k];
        w->entry[at] = w->slot[j];
        if (w->weight) {
            w->weight[at] = links.weight[k];
        }
        at += fed ? stride * auto_is_inner(w->plan, j, i) : stride;
    }
    return fed ? AUTO_FED : 0;
}

/* Turns the slots in entries `at` up to `end` into indices of z. `own` gives the slot of each
 * lane's row, and becomes whether that row had a self-loop. */
PERRON_KERNEL void redirect(const writer *w, uint64_t at, uint64_t end, uint32_t own[AUTO_LANES]) {
    uint32_t looped[AUTO_LANES] = {0};
    for (; at < end; at += AUTO_LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < AUTO_LANES; lane++) {
            uint32_t slot = w->entry[at + lane];
            uint32_t crosses = (slot - w->begin >= w->length) & (slot != w->zero);
            looped[lane] |= slot == own[lane];
            w->entry[at + lane] =
                slot == own[lane] ? w->zero : slot + (-crosses & (w->zero + AUTO_LANES));
        }
    }
    memcpy(own, looped, sizeof looped);
}

/* The rows of a slice. Each function below returns where the next one begins. */
typedef struct slice {
    uint32_t slot, rows;
    const uint32_t *node;
    uint8_t *flags;
} slice;

PERRON_KERNEL uint64_t write_across(const writer *w, slice s, uint64_t at, uint64_t width) {
    uint64_t end = at + width * AUTO_LANES;
    for (uint64_t group = at; group < end; group += AUTO_LANES) {
        pad(w, group);
    }
    uint32_t own[AUTO_LANES];
    for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
        own[lane] = s.slot + lane;
    }
    for (uint32_t lane = 0; lane < s.rows; lane++) {
        s.flags[lane] |= write_row(w, s.node[lane], at + lane, AUTO_LANES);
    }
    redirect(w, at, end, own);
    for (uint32_t lane = 0; lane < s.rows; lane++) {
        s.flags[lane] |= own[lane] * AUTO_SELF_LOOP;
    }
    return end;
}

PERRON_KERNEL uint64_t write_along(const writer *w, slice s, uint64_t at) {
    for (uint32_t row = 0; row < AUTO_LANES; row++) {
        if (row < s.rows && s.flags[row] & AUTO_TWIN) {
            w->entry[at++] = AUTO_SAME_SUM;
            s.flags[row] |= s.flags[(ptrdiff_t)row - 1] & AUTO_FED;
            continue;
        }
        uint32_t groups = row < s.rows ? groups_in(auto_inner_degree(w->plan, s.node[row])) : 0;
        w->entry[at++] = groups;
        if (groups == 0) {
            continue;
        }
        uint64_t end = at + (uint64_t)groups * AUTO_LANES;
        pad(w, end - AUTO_LANES);
        s.flags[row] |= write_row(w, s.node[row], at, 1);
        uint32_t own[AUTO_LANES];
        for (uint32_t lane = 0; lane < AUTO_LANES; lane++) { /* a shared sum keeps its self-loop */
            own[lane] = s.flags[row] & AUTO_HAS_TWIN ? UINT32_MAX : s.slot + row;
        }
        redirect(w, at, end, own);
        for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
            s.flags[row] |= own[lane] * AUTO_SELF_LOOP;
        }
        at = end;
    }
    return at;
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

PERRON_WIDE static void write_part(void *context, size_t index, int member) {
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
        const slice rows = {s, at_most(block->count - s, AUTO_LANES), slices->node + global,
                            slices->flags + global};
        uint8_t width = slices->width[global / AUTO_LANES];
        at = width == AUTO_ALONG ? write_along(&w, rows, at) : write_across(&w, rows, at, width);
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
