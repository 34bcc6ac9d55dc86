#include "core/links.h"

#include <string.h>

#include "core/machine.h"
#include "perron/method.h"

typedef double pair __attribute__((vector_size(16)));

/* A term meets 3 roundings in its block, and at most 3 more where the blocks have been added
 * without loss. One in a group that is left over meets 1 + 2 + 3. A seventh covers the second
 * order. */
enum {
    BLOCK = 16,
    KINDS = PERRON_ROW_KINDS,
    CACHE_LINE_LINKS = PERRON_CACHE_LINE / sizeof(uint32_t),
    PREFETCHED = 4096, /* links of a batch, which are not read in order */
};

PERRON_KERNEL pair two_terms(const uint32_t *source, const double *weight, uint64_t k,
                             const double *z) {
    pair terms = {z[source[k]], z[source[k + 1]]};
    return weight ? terms * (pair){weight[k], weight[k + 1]} : terms;
}

PERRON_KERNEL pair four_terms(const uint32_t *source, const double *weight, uint64_t k,
                              const double *z) {
    return two_terms(source, weight, k, z) + two_terms(source, weight, k + 2, z);
}

PERRON_KERNEL double sum_in_blocks(const uint32_t *source, const double *weight, uint64_t length,
                                   const double *z) {
    uint64_t k = length % 4;
    double first = perron_short_row_sum(source, weight, k, z);
    pair high = {0};
    for (; (length - k) % BLOCK; k += 4) {
        high += four_terms(source, weight, k, z);
    }
    pair low = {0};
    for (; k < length; k += BLOCK) {
        pair block = (four_terms(source, weight, k, z) + four_terms(source, weight, k + 4, z)) +
                     (four_terms(source, weight, k + 8, z) + four_terms(source, weight, k + 12, z));
        pair sum = high + block;
        pair kept = sum - high;
        low += (high - (sum - kept)) + (block - kept);
        high = sum;
    }
    high += low;
    return (high[0] + high[1]) + first;
}

double perron_long_row_sum(const uint32_t *source, const double *weight, uint64_t length,
                           const double *z) {
    return weight ? sum_in_blocks(source, weight, length, z)
                  : sum_in_blocks(source, NULL, length, z);
}

/* Leaving a loop whose length keeps changing costs more than a short row does. So the rows of a
 * batch are listed by length, and taken in that order. */
typedef struct row_lists {
    uint8_t list[KINDS][PERRON_ROW_BATCH];
    uint32_t listed[KINDS];
} row_lists;

PERRON_KERNEL void list_rows(const perron_links *links, const uint32_t *rows, uint32_t first,
                             uint32_t count, row_lists *by) {
    memset(by->listed, 0, sizeof by->listed);
    for (uint32_t r = 0; r < count; r++) {
        const uint64_t *start = links->start + (rows ? rows[r] : first + r);
        uint64_t kind = start[1] - start[0] < KINDS - 1 ? start[1] - start[0] : KINDS - 1;
        by->list[kind][by->listed[kind]++] = (uint8_t)r;
        __builtin_prefetch(links->source + start[0]);
    }
}

/* Sums the listed rows, which are of one kind. Without `rows`, they count from links.start. */
PERRON_KERNEL void sum_kind(const perron_links links, const double *z, const uint32_t *rows,
                            uint32_t kind, const uint8_t *list, uint32_t count, double *sums) {
    for (uint32_t k = 0; k < count; k++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): the caller has listed them */
        const uint64_t *start = links.start + (rows ? rows[list[k]] : list[k]);
        const uint32_t *source = links.source + start[0];
        const double *weight = links.weight ? links.weight + start[0] : NULL;
        sums[list[k]] = kind <= PERRON_SHORT_ROW
                            ? perron_short_row_sum(source, weight, kind, z)
                            : sum_in_blocks(source, weight, start[1] - start[0], z);
    }
}

PERRON_KERNEL void sum_rows(const perron_links links, const double *z, const uint32_t *rows,
                            uint32_t count, double *sums) {
    row_lists by;
    list_rows(&links, rows, 0, count, &by);
#pragma GCC unroll 9
    for (uint32_t kind = 0; kind <= PERRON_SHORT_ROW; kind++) {
        sum_kind(links, z, rows, kind, by.list[kind], by.listed[kind], sums);
    }
    for (uint32_t kind = PERRON_SHORT_ROW + 1; kind < KINDS; kind++) {
        sum_kind(links, z, rows, kind, by.list[kind], by.listed[kind], sums);
    }
}

void perron_sum_rows(const perron_links *links, const double *z, const uint32_t *rows,
                     uint32_t count, double *sums) {
    if (links->weight) {
        sum_rows(*links, z, rows, count, sums);
    } else {
        sum_rows((perron_links){.start = links->start, .source = links->source}, z, rows, count,
                 sums);
    }
}

/* For rows of one short length, as on a mesh, there is nothing to list. */
PERRON_KERNEL void sum_even_rows(const uint32_t *source, const double *weight, uint64_t length,
                                 const double *z, uint32_t count, double *restrict sums) {
#pragma GCC unroll 9
    for (uint64_t kind = 0; kind <= PERRON_SHORT_ROW; kind++) {
        for (size_t r = 0; kind == length && r < count; r++) {
            sums[r] =
                perron_short_row_sum(source + r * kind, weight ? weight + r * kind : NULL, kind, z);
        }
    }
}

PERRON_WIDE static bool are_even(const uint64_t *start, size_t count) {
    uint64_t length = start[1] - start[0];
    uint64_t uneven = length > PERRON_SHORT_ROW;
    for (size_t r = 0; r < count; r++) {
        uneven |= (start[r + 1] - start[r]) ^ length;
    }
    return !uneven;
}

void perron_sum_range(const perron_links *links, const double *z, uint32_t first, uint32_t count,
                      double *sums) {
    const uint64_t *start = links->start + first;
    const uint32_t *source = links->source + start[0];
    if (!are_even(start, count)) {
        uint32_t rows[PERRON_ROW_BATCH];
        for (uint32_t r = 0; r < count; r++) {
            rows[r] = first + r;
        }
        perron_sum_rows(links, z, rows, count, sums);
    } else if (links->weight) {
        sum_even_rows(source, links->weight + start[0], start[1] - start[0], z, count, sums);
    } else {
        sum_even_rows(source, NULL, start[1] - start[0], z, count, sums);
    }
}

perron_row_order *perron_order_rows(const perron_links *links) {
    perron_row_order *orders = perron_allocate(links->nodes / PERRON_ROW_BATCH + 1, sizeof *orders);
    for (uint64_t first = 0; orders && first < links->nodes; first += PERRON_ROW_BATCH) {
        perron_row_order *order = &orders[first / PERRON_ROW_BATCH];
        uint64_t left = links->nodes - first;
        row_lists by;
        list_rows(links, NULL, (uint32_t)first, left < PERRON_ROW_BATCH ? left : PERRON_ROW_BATCH,
                  &by);
        order->begin[0] = 0;
        for (uint32_t kind = 0; kind < KINDS; kind++) {
            memcpy(order->list + order->begin[kind], by.list[kind], by.listed[kind]);
            order->begin[kind + 1] = (uint16_t)(order->begin[kind] + by.listed[kind]);
        }
    }
    return orders;
}

PERRON_KERNEL void sum_in_order(const perron_links links, const double *z,
                                const perron_row_order *order, double *sums) {
    const uint16_t *begin = order->begin;
#pragma GCC unroll 9
    for (uint32_t kind = 0; kind <= PERRON_SHORT_ROW; kind++) {
        sum_kind(links, z, NULL, kind, order->list + begin[kind], begin[kind + 1] - begin[kind],
                 sums);
    }
    sum_kind(links, z, NULL, KINDS - 1, order->list + begin[PERRON_SHORT_ROW + 1],
             begin[KINDS] - begin[PERRON_SHORT_ROW + 1], sums);
}

void perron_sum_batch(const perron_links *links, const double *z, const perron_row_order *orders,
                      uint32_t first, double *sums) {
    const perron_row_order *order = &orders[first / PERRON_ROW_BATCH];
    const uint64_t *start = links->start + first;
    uint64_t end = start[order->begin[KINDS]];
    for (uint64_t k = start[0]; k < end && k < start[0] + PREFETCHED; k += CACHE_LINE_LINKS) {
        __builtin_prefetch(links->source + k);
    }
    if (links->weight) {
        sum_in_order(
            (perron_links){.start = start, .source = links->source, .weight = links->weight}, z,
            order, sums);
    } else {
        sum_in_order((perron_links){.start = start, .source = links->source}, z, order, sums);
    }
}

double perron_weight_between(const perron_links *links, uint32_t j, uint32_t i) {
    uint64_t low = links->start[i];
    uint64_t length = links->start[i + 1] - low;
    for (; length > 1; length -= length / 2) {
        low += links->source[low + length / 2] <= j ? length / 2 : 0;
    }
    return length && links->source[low] == j ? perron_link_weight(links, low) : 0;
}

double perron_self_share(const perron_links *links, uint32_t i) {
    return perron_weight_between(links, i, i) * links->share[i];
}

bool perron_find_one_way_link(const perron_links *links, uint32_t *from, uint32_t *to) {
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            if (perron_link_weight(links, k) != perron_weight_between(links, i, links->source[k])) {
                *from = links->source[k];
                *to = i;
                return true;
            }
        }
    }
    return false;
}
