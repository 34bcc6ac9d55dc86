#include "core/rows.h"

#include <stdlib.h>

#include "core/team.h"

enum {
    INSERTION_LIMIT = 48,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
};

typedef struct sorting {
    const perron_edges *edges;
    bool undirected;
    perron_rows *rows;
} sorting;

/* Counts row i's entries into start[i + 2]. */
static void count_entries(const sorting *job) {
    const perron_edges *edges = job->edges;
    uint64_t *counts = job->rows->start + 2;
    for (uint64_t k = 0; k < edges->count; k++) {
        counts[edges->target[k]]++;
        if (job->undirected && edges->source[k] != edges->target[k]) {
            counts[edges->source[k]]++;
        }
    }
}

/* start[i + 1] moves from the beginning of row i to its end, which is where it belongs. */
static inline void place(const sorting *job, uint32_t row, uint32_t source, uint64_t edge) {
    uint64_t at = job->rows->start[row + 1]++;
    job->rows->source[at] = source;
    if (job->edges->weight) {
        job->rows->weight[at] = job->edges->weight[edge];
    }
}

static void place_entries(const sorting *job) {
    const perron_edges *edges = job->edges;
    for (uint64_t k = 0; k < edges->count; k++) {
        place(job, edges->target[k], edges->source[k], k);
        if (job->undirected && edges->source[k] != edges->target[k]) {
            place(job, edges->source[k], edges->target[k], k);
        }
    }
}

/* Part of a row. `weight` may be NULL. */
typedef struct entries {
    uint32_t *source;
    double *weight;
} entries;

static inline void move_entry(entries to, uint64_t at, entries from, uint64_t k) {
    to.source[at] = from.source[k];
    if (to.weight && from.weight) {
        to.weight[at] = from.weight[k];
    }
}

static void insertion_sort(entries row, uint64_t length) {
    entries held = {&(uint32_t){0}, &(double){0}};
    for (uint64_t k = 1; k < length; k++) {
        move_entry(held, 0, row, k);
        uint64_t at = k;
        for (; at > 0 && row.source[at - 1] > *held.source; at--) {
            move_entry(row, at, row, at - 1);
        }
        move_entry(row, at, held, 0);
    }
}

static void sort_by_digit(entries from, entries to, uint64_t length, int shift) {
    uint64_t next[DIGITS + 1] = {0};
    for (uint64_t k = 0; k < length; k++) {
        next[(from.source[k] >> shift) % DIGITS + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        next[digit] += next[digit - 1];
    }
    for (uint64_t k = 0; k < length; k++) {
        move_entry(to, next[(from.source[k] >> shift) % DIGITS]++, from, k);
    }
}

static bool radix_sort(entries row, uint64_t length) {
    entries spare = {malloc(length * sizeof(uint32_t)),
                     row.weight ? malloc(length * sizeof(double)) : NULL};
    bool allocated = spare.source && (spare.weight || !row.weight);
    for (int shift = 0; allocated && shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(row, spare, length, shift);
        sort_by_digit(spare, row, length, shift + DIGIT_BITS);
    }
    free(spare.source);
    free(spare.weight);
    return allocated;
}

static bool in_order(const uint32_t *source, uint64_t length) {
    unsigned descents = 0;
    for (uint64_t k = 1; k < length; k++) {
        descents |= source[k] < source[k - 1];
    }
    return !descents;
}

/* Counts the rows that it had no memory to sort. */
static perron_totals sort_rows(const void *context, uint32_t begin, uint32_t end) {
    const perron_rows *rows = context;
    perron_totals failures = {0};
    for (uint32_t i = begin; i < end; i++) {
        uint64_t length = rows->start[i + 1] - rows->start[i];
        entries row = {rows->source + rows->start[i],
                       rows->weight ? rows->weight + rows->start[i] : NULL};
        if (length <= INSERTION_LIMIT) {
            insertion_sort(row, length);
        } else if (!in_order(row.source, length) && !radix_sort(row, length)) {
            failures.sum[0]++;
        }
    }
    return failures;
}

perron_status perron_rows_sort(const perron_edges *edges, bool undirected, int threads,
                               perron_rows *rows, perron_error *error) {
    const sorting job = {edges, undirected, rows};
    size_t nodes = edges->nodes;
    *rows = (perron_rows){.start = perron_allocate_zeroed(nodes + 2, sizeof(uint64_t))};
    if (!rows->start) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    count_entries(&job);
    for (size_t i = 2; i < nodes + 2; i++) {
        rows->start[i] += rows->start[i - 1];
    }
    uint64_t count = rows->start[nodes + 1];
    rows->source = perron_allocate(count, sizeof(uint32_t));
    rows->weight = edges->weight ? perron_allocate(count, sizeof(double)) : NULL;
    if (!rows->source || (edges->weight && !rows->weight)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    place_entries(&job);

    perron_team *team = NULL;
    perron_status status = perron_team_new(threads, &team, error);
    /* Most files list edges by source, and then the rows are already in order. */
    if (!status && (undirected || !in_order(edges->source, edges->count)) &&
        perron_team_loop(team, edges->nodes, count, sort_rows, rows).sum[0] > 0) {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    perron_team_free(team);
    return status;
}
