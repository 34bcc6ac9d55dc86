#include "core/links.h"

#include "core/machine.h"

typedef double pair __attribute__((vector_size(16)));

/* A term meets 3 roundings in its block, and at most 3 more where the blocks have been added
 * without loss. One in a group that is left over meets 1 + 2 + 3. A seventh covers the second
 * order. */
enum {
    BLOCK = 16,
    KINDS = 24, /* of row: one for each length, and the last for all longer */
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
PERRON_KERNEL void sum_rows(const perron_links links, const double *z, const uint32_t *rows,
                            uint32_t count, double *sums) {
    uint8_t list[KINDS][PERRON_ROW_BATCH];
    uint32_t listed[KINDS] = {0};
    for (uint32_t r = 0; r < count; r++) {
        const uint64_t *start = links.start + rows[r];
        uint64_t kind = start[1] - start[0] < KINDS - 1 ? start[1] - start[0] : KINDS - 1;
        list[kind][listed[kind]++] = (uint8_t)r;
        __builtin_prefetch(links.source + start[0]);
    }
#pragma GCC unroll 9
    for (uint32_t length = 0; length <= PERRON_SHORT_ROW; length++) {
        for (uint32_t k = 0; k < listed[length]; k++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): listed above */
            uint64_t first = links.start[rows[list[length][k]]];
            const double *weight = links.weight ? links.weight + first : NULL;
            sums[list[length][k]] = perron_short_row_sum(links.source + first, weight, length, z);
        }
    }
    for (uint32_t kind = PERRON_SHORT_ROW + 1; kind < KINDS; kind++) {
        for (uint32_t k = 0; k < listed[kind]; k++) {
            const uint64_t *start = links.start + rows[list[kind][k]];
            const double *weight = links.weight ? links.weight + start[0] : NULL;
            sums[list[kind][k]] =
                sum_in_blocks(links.source + start[0], weight, start[1] - start[0], z);
        }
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
