#include "solvers/auto/write.h"

#include <string.h>

#include "core/links.h"
#include "solvers/auto/pieces.h"

typedef struct writer {
    const auto_plan *plan;
    const uint32_t *slot;
    uint32_t begin, length; /* the piece's slots */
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

/* Writes the slots of node i's inner links from `at`, but for those that are `common`. */
PERRON_KERNEL void write_rest(const writer *w, uint32_t i, auto_sources common, uint64_t at,
                              uint64_t end) {
    auto_sources row = auto_row(w->plan, i);
    for (uint32_t k = 0, c = 0; at < end; k++) {
        uint32_t run = auto_same_run(row.source + k, common.source + c, common.length - c);
        c += run;
        k += run;
        w->entry[at] = w->slot[row.source[k]];
        at += auto_is_inner(w->plan, row.source[k], i);
    }
}

/* Begins a run of this many links at *at, and moves on past it. Returns where the links go. */
PERRON_KERNEL uint64_t begin_run(const writer *w, uint64_t *at, uint32_t length) {
    uint64_t first = *at + 1;
    w->entry[*at] = auto_groups_in(length);
    if (w->weight) {
        w->weight[*at] = 0;
    }
    *at = first + (uint64_t)auto_groups_in(length) * AUTO_LANES;
    if (length > 0) {
        pad(w, *at - AUTO_LANES);
    }
    return first;
}

/* As redirect, for the run of the row in one slot. Returns its flag for a self-loop. */
PERRON_KERNEL uint8_t redirect_run(const writer *w, uint64_t at, uint64_t end, uint32_t slot) {
    uint32_t own[AUTO_LANES];
    for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
        own[lane] = slot;
    }
    redirect(w, at, end, own);
    uint32_t looped = 0;
    for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
        looped |= own[lane];
    }
    return looped ? AUTO_SELF_LOOP : 0;
}

PERRON_KERNEL uint64_t write_common(const writer *w, auto_sources common, uint64_t at) {
    uint64_t first = begin_run(w, &at, common.length);
    for (uint32_t k = 0; k < common.length; k++) {
        w->entry[first + k] = w->slot[common.source[k]];
    }
    redirect_run(w, first, at, UINT32_MAX); /* a shared sum keeps its self-loops */
    return at;
}

PERRON_KERNEL uint64_t write_along(const writer *w, slice s, auto_family *family, uint64_t at) {
    for (uint32_t row = 0; row < s.rows; row++) {
        uint32_t i = s.node[row];
        uint32_t length = auto_inner_degree(w->plan, i);
        uint64_t first = 0;
        if (!(s.flags[row] & AUTO_RELATIVE)) {
            begin_run(w, &at, 0);
            first = begin_run(w, &at, length);
            s.flags[row] |= write_row(w, i, first, 1);
        } else {
            if (s.flags[row] & AUTO_FOUNDER) {
                at = write_common(w, auto_next_family(family), at);
            } else {
                w->entry[at++] = AUTO_SAME_SUM;
            }
            s.flags[row] |= length < auto_in_degree(w->plan, i) ? AUTO_FED : 0;
            length -= family->common.length;
            first = begin_run(w, &at, length);
            write_rest(w, i, family->common, first, first + length);
        }
        s.flags[row] |= redirect_run(w, first, at, s.slot + row);
    }
    for (uint32_t run = 2 * s.rows; run < 2 * AUTO_LANES; run++) {
        begin_run(w, &at, 0);
    }
    return at;
}

/* The rows lie all over memory, so ask early: for where they start, then for them, and then
 * for their sources' slots. */
PERRON_KERNEL void fetch_rows(const writer *w, const uint32_t *node, uint32_t slot, uint32_t end) {
    const perron_links *links = w->plan->links;
    for (uint32_t s = slot + AUTO_LANES; s < slot + 2 * AUTO_LANES && s + 2 * AUTO_LANES < end;
         s++) {
        __builtin_prefetch(links->start + node[s + 2 * AUTO_LANES]);
        __builtin_prefetch(links->source + links->start[node[s + AUTO_LANES]]);
        __builtin_prefetch(links->source + links->start[node[s + AUTO_LANES] + 1]);
        perron_fetch_sources(links, w->slot, sizeof *w->slot, node[s], node[s] + 1);
    }
}

PERRON_WIDE static void write_wide(writer w, const auto_window *window, const auto_slices *slices,
                                   auto_family family) {
    const auto_block *block = &w.plan->blocks[window->block];
    uint64_t at = window->first_entry;
    for (uint32_t s = window->begin; s < window->end; s += AUTO_LANES) {
        uint64_t global = block->first_slot + s;
        fetch_rows(&w, slices->node + block->first_slot, s, auto_lesser(window->end, block->count));
        const slice rows = {s, auto_lesser(block->count - s, AUTO_LANES), slices->node + global,
                            slices->flags + global};
        uint8_t width = slices->width[global / AUTO_LANES];
        at = width == AUTO_ALONG ? write_along(&w, rows, &family, at)
                                 : write_across(&w, rows, at, width);
    }
    if (w.weight) {
#pragma omp simd
        for (uint64_t k = window->first_entry; k < at; k++) {
            slices->light_weight[k] = (float)w.weight[k];
        }
    }
}

void auto_write_window(const auto_plan *plan, const auto_window *window, const auto_slices *slices,
                       const uint32_t *slot, const auto_commons *commons) {
    const auto_block *block = &plan->blocks[window->block];
    auto_span piece = auto_piece_at(plan, slices, block, window->begin);
    const writer w = {.plan = plan,
                      .slot = slot,
                      .begin = piece.begin->begin,
                      .length = piece.end[-1].end - piece.begin->begin,
                      .zero = block->slots,
                      .entry = slices->entry,
                      .weight = slices->weight};
    write_wide(w, window, slices, (auto_family){.next = commons ? commons->list : NULL});
}
