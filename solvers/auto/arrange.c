#include "solvers/auto/arrange.h"

#include <stdlib.h>
#include <string.h>

#include "core/links.h"
#include "core/memory.h"
#include "core/order.h"
#include "solvers/auto/common.h"

enum {
    STRETCH = 12,
    CHAIN_SAMPLES = 5,
    LONG = AUTO_MAX_WIDTH + 1, /* the kinds of row are the short lengths, this, and relatives */
    RELATIVE,
    KINDS,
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
    uint32_t longest = form_a_chain(links, rows + k, end - k) ? AUTO_WINDOW : STRETCH;
    while (end - k >= AUTO_LANES) {
        uint32_t stretch = auto_lesser((end - k) / AUTO_LANES, longest);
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

/* A window while it is arranged. */
typedef struct rows {
    const auto_plan *plan;
    const uint32_t *members;
    uint32_t count;
    uint8_t kind[AUTO_WINDOW]; /* for each member */
    uint32_t relatives;
    uint32_t relative[AUTO_WINDOW]; /* by family */
    uint8_t flags[AUTO_WINDOW];     /* for each relative */
} rows;

/* Relatives have numbers close together. Returns how many rows are long enough to look at, and
 * lists each as its node times AUTO_WINDOW, plus its place. */
static uint32_t list_candidates(const rows *r, uint64_t *list) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < r->count; k++) {
        list[count] = (uint64_t)r->members[k] * AUTO_WINDOW + k;
        count += r->kind[k] >= AUTO_SHORTEST_RELATIVE;
    }
    if (r->plan->components.level) {
        qsort(list, count, sizeof *list, perron_by_uint64);
    }
    return count;
}

/* NOLINTBEGIN(clang-analyzer-core.*): it does not see that the lists are filled */
static bool find_families(rows *r, auto_commons *commons) {
    uint64_t candidate[AUTO_WINDOW];
    uint32_t node[AUTO_WINDOW];
    uint32_t count = list_candidates(r, candidate);
    for (uint32_t c = 0; c < count; c++) {
        node[c] = (uint32_t)(candidate[c] / AUTO_WINDOW);
    }
    for (uint32_t c = 0, members = 0; c + 1 < count; c += members) {
        size_t needed = commons->length + 1 + 2 * (size_t)auto_in_degree(r->plan, node[c]);
        uint32_t *list = perron_grow(commons->list, &commons->room, needed, sizeof *list);
        if (!list) {
            return false;
        }
        commons->list = list;
        list += commons->length;
        members = auto_find_family(r->plan, node + c, count - c, list + 1, list);
        for (uint32_t m = 0; *list > 0 && m < members; m++) {
            r->kind[candidate[c + m] % AUTO_WINDOW] = RELATIVE;
            r->flags[r->relatives] = m ? AUTO_RELATIVE : AUTO_RELATIVE | AUTO_FOUNDER;
            r->relative[r->relatives++] = node[c + m];
        }
        commons->length += *list ? 1 + *list : 0;
    }
    return true;
}
/* NOLINTEND(clang-analyzer-core.*) */

/* Puts the rows into node[] in order of kind. */
static void sort_rows(const rows *r, uint32_t *node, uint8_t *flags) {
    uint32_t sorted[AUTO_WINDOW];
    uint32_t start[KINDS + 2] = {0};
    for (uint32_t k = 0; k < r->count; k++) {
        start[r->kind[k] + 2]++;
    }
    for (int kind = 2; kind < KINDS + 2; kind++) {
        start[kind] += start[kind - 1];
    }
    for (uint32_t k = 0; k < r->count; k++) {
        sorted[start[r->kind[k] + 1]++] = r->members[k];
    }
    for (int length = 0; length < LONG; length++) {
        deal(r->plan->links, sorted, start[length], start[length + 1], node);
    }
    uint32_t first = start[RELATIVE];
    memcpy(node + start[LONG], sorted + start[LONG], (first - start[LONG]) * sizeof *node);
    memcpy(node + first, r->relative, r->relatives * sizeof *node);
    memset(flags, 0, first);
    memcpy(flags + first, r->flags, r->relatives);
}

/* Chooses the form of a slice, and returns the entries that it takes. */
static uint64_t shape_slice(const auto_plan *plan, const uint32_t *node, const uint8_t *flags,
                            uint32_t count, auto_family *family, uint8_t *width) {
    uint32_t longest = 0;
    uint64_t along = 2ULL * AUTO_LANES;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t length = auto_inner_degree(plan, node[lane]);
        longest = length > longest ? length : longest;
        if (flags[lane] & AUTO_FOUNDER) {
            along += (uint64_t)auto_groups_in(auto_next_family(family).length) * AUTO_LANES;
        }
        length -= flags[lane] & AUTO_RELATIVE ? family->common.length : 0;
        along += (uint64_t)auto_groups_in(length) * AUTO_LANES;
    }
    uint64_t across = (uint64_t)longest * AUTO_LANES;
    bool uneven = longest > AUTO_MAX_WIDTH || across > 2 * along + AUTO_MAX_WIDTH;
    *width = uneven || flags[count - 1] & AUTO_RELATIVE ? AUTO_ALONG : (uint8_t)longest;
    return *width == AUTO_ALONG ? along : across;
}

bool auto_arrange_window(const auto_plan *plan, auto_window *window, const auto_slices *slices,
                         uint32_t *slot, auto_commons *commons) {
    const auto_block *block = &plan->blocks[window->block];
    uint32_t *node = slices->node + block->first_slot;
    uint8_t *width = slices->width + block->first_slot / AUTO_LANES;
    uint8_t *flags = slices->flags + block->first_slot;
    uint32_t begin = window->begin;
    uint32_t end = auto_lesser(window->end, block->count);
    rows r; /* too large to clear for each small block */
    r.plan = plan;
    r.members = block->members + begin;
    r.count = end - begin;
    r.relatives = 0;
    for (uint32_t k = 0; k < r.count; k++) {
        r.kind[k] = (uint8_t)auto_lesser(auto_inner_degree(plan, r.members[k]), LONG);
    }
    if (commons && !find_families(&r, commons)) {
        return false;
    }
    sort_rows(&r, node + begin, flags + begin);
    auto_family family = {.next = commons ? commons->list : NULL};
    for (uint32_t s = begin; s < end; s += AUTO_LANES) {
        window->end_entry +=
            shape_slice(plan, node + s, flags + s, auto_lesser(end - s, AUTO_LANES), &family,
                        &width[s / AUTO_LANES]);
    }
    for (uint32_t s = begin; s < end; s++) {
        slot[node[s]] = s;
    }
    return true;
}
