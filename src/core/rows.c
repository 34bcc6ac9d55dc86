#include "core/rows.h"

#include <stdlib.h>

#include "core/machine.h"

enum {
    MOST_PARTS = 4,
    LEAST_PART = 1 << 16,
    SHORT_ROW = 64,
    LANES = 8,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
};

/* A counting sort. The edges are cut into parts, and each part has its own place in every row, so
 * the threads never meet and the result does not depend on their number. */
typedef struct sorting {
    const perron_edges *edges;
    bool undirected;
    perron_rows *rows;
    size_t parts;
    uint64_t *next[MOST_PARTS]; /* for each row: first a count, then where the next entry goes */
    bool in_order[MOST_PARTS];  /* of source */
} sorting;

static uint64_t part_begins(const sorting *job, size_t part) {
    return job->edges->count * part / job->parts;
}

PERRON_WIDE static bool in_order(const uint32_t *source, uint64_t length) {
    unsigned descents = 0;
    for (uint64_t k = 1; k < length; k++) {
        descents |= source[k] < source[k - 1];
    }
    return !descents;
}

static void count_entries(void *context, size_t part, int member) {
    (void)member;
    sorting *job = context;
    const uint32_t *source = job->edges->source;
    const uint32_t *target = job->edges->target;
    uint64_t *counts = job->next[part];
    uint64_t begin = part_begins(job, part);
    uint64_t end = part_begins(job, part + 1);
    for (uint64_t k = begin; k < end; k++) {
        counts[target[k]]++;
    }
    for (uint64_t k = begin; job->undirected && k < end; k++) {
        counts[source[k]] += source[k] != target[k];
    }
    begin -= begin > 0;
    job->in_order[part] =
        begin == end || (!job->undirected && in_order(source + begin, end - begin));
}

/* Returns the number of entries. */
static uint64_t turn_counts_into_places(const sorting *job) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < job->edges->nodes; i++) {
        for (size_t part = 0; part < job->parts; part++) {
            uint64_t count = job->next[part][i];
            job->next[part][i] = total;
            total += count;
        }
    }
    return total;
}

PERRON_KERNEL void place_part(const sorting *job, size_t part, bool undirected, bool weighted) {
    const perron_edges edges = *job->edges;
    const perron_rows rows = *job->rows;
    uint64_t *next = job->next[part];
    for (uint64_t k = part_begins(job, part), end = part_begins(job, part + 1); k < end; k++) {
        uint32_t ends[2] = {edges.source[k], edges.target[k]};
        for (int way = 0; way < (undirected && ends[0] != ends[1] ? 2 : 1); way++) {
            uint64_t at = next[ends[1 - way]]++;
            rows.source[at] = ends[way];
            if (weighted) {
                rows.weight[at] = edges.weight[k];
            }
        }
    }
}

static void place_entries(void *context, size_t part, int member) {
    (void)member;
    const sorting *job = context;
    if (job->undirected || job->edges->weight) {
        place_part(job, part, job->undirected, job->edges->weight != NULL);
    } else {
        place_part(job, part, false, false);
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

/* An entry's place is the number of those that go before it. Counting them has no branch to
 * mispredict, so on short rows it beats insertion. Equal sources keep their order. */
PERRON_WIDE static void rank_sort(entries row, uint32_t length) {
    int64_t keys[SHORT_ROW + LANES];
    double weights[SHORT_ROW];
    uint32_t padded = (length + LANES - 1) / LANES * LANES;
    for (uint32_t k = 0; k < padded; k++) {
        keys[k] = k < length ? (int64_t)row.source[k] * SHORT_ROW + k : INT64_MAX;
    }
    for (uint32_t k = 0; row.weight && k < length; k++) {
        weights[k] = row.weight[k];
    }
    for (uint32_t k = 0; k < length; k += LANES) {
        int64_t places[LANES] = {0};
        for (uint32_t other = 0; other < length; other++) {
            for (uint32_t lane = 0; lane < LANES; lane++) {
                places[lane] += keys[other] < keys[k + lane];
            }
        }
        for (uint32_t lane = 0; lane < LANES && k + lane < length; lane++) {
            row.source[places[lane]] = (uint32_t)(keys[k + lane] / SHORT_ROW);
            if (row.weight) {
                row.weight[places[lane]] = weights[k + lane];
            }
        }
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
    uint32_t differing = 0;
    for (uint64_t k = 0; k < length; k++) {
        differing |= row.source[k] ^ row.source[0];
    }
    entries from = row;
    for (int shift = 0; allocated && shift < 32 && differing >> shift; shift += DIGIT_BITS) {
        entries to = from.source == row.source ? spare : row;
        sort_by_digit(from, to, length, shift);
        from = to;
    }
    for (uint64_t k = 0; from.source != row.source && k < length; k++) {
        move_entry(row, k, from, k);
    }
    free(spare.source);
    free(spare.weight);
    return allocated;
}

/* Counts the rows that it had no memory to sort. */
static perron_totals sort_rows(const void *context, uint32_t begin, uint32_t end) {
    const perron_rows *rows = context;
    perron_totals failures = {0};
    for (uint32_t i = begin; i < end; i++) {
        uint64_t length = rows->start[i + 1] - rows->start[i];
        entries row = {rows->source + rows->start[i],
                       rows->weight ? rows->weight + rows->start[i] : NULL};
        if (length < 2 || in_order(row.source, length)) {
            continue;
        }
        if (length <= SHORT_ROW) {
            rank_sort(row, (uint32_t)length);
        } else if (!radix_sort(row, length)) {
            failures.sum[0]++;
        }
    }
    return failures;
}

/* A part takes 8 bytes for each node, which only a graph with several links for each repays. */
static size_t count_parts(const perron_edges *edges, const perron_team *team) {
    uint64_t parts = edges->count / (2 * (uint64_t)edges->nodes + LEAST_PART);
    parts = parts < (uint64_t)perron_team_size(team) ? parts : (uint64_t)perron_team_size(team);
    return parts < 1 ? 1 : parts < MOST_PARTS ? parts : MOST_PARTS;
}

static bool distribute(sorting *job, perron_team *team) {
    perron_rows *rows = job->rows;
    perron_team_run(team, job->parts, count_entries, job);
    uint64_t count = turn_counts_into_places(job);
    rows->source = perron_allocate(count, sizeof(uint32_t));
    rows->weight = job->edges->weight ? perron_allocate(count, sizeof(double)) : NULL;
    if (!rows->source || (job->edges->weight && !rows->weight)) {
        return false;
    }
    perron_team_run(team, job->parts, place_entries, job);
    return true;
}

bool perron_rows_sort(const perron_edges *edges, bool undirected, perron_team *team,
                      perron_rows *rows) {
    *rows = (perron_rows){0};
    sorting job = {edges, undirected, rows, count_parts(edges, team)};
    size_t nodes = edges->nodes;
    rows->start = perron_allocate_zeroed(nodes + 1, sizeof(uint64_t));
    uint64_t *others = perron_allocate_zeroed((job.parts - 1) * nodes, sizeof(uint64_t));
    bool done = rows->start && others;
    /* The last part's place in row i ends where row i + 1 starts. */
    for (size_t part = 0; done && part < job.parts; part++) {
        job.next[part] = part + 1 < job.parts ? others + part * nodes : rows->start + 1;
    }
    done = done && distribute(&job, team);
    free(others);

    /* Most files list edges by source, and then the rows are already in order. */
    bool sorted = true;
    for (size_t part = 0; part < job.parts; part++) {
        sorted &= job.in_order[part];
    }
    return done &&
           (sorted ||
            perron_team_loop(team, edges->nodes, rows->start[nodes], sort_rows, rows).sum[0] == 0);
}
