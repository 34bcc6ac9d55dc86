#include "core/links.h"

#include "core/machine.h"

/* A block has four running sums of four terms: 3 + 2 roundings. Adding the blocks without loss
 * and rounding the total makes 6, and one more covers the terms of second order. */
enum {
    BLOCK = 16
};

PERRON_KERNEL double term(const uint32_t *source, const double *weight, uint64_t k,
                          const double *z) {
    return weight ? weight[k] * z[source[k]] : z[source[k]];
}

PERRON_KERNEL double block_sum(const uint32_t *source, const double *weight, uint64_t begin,
                               uint64_t length, const double *z) {
    double sum[4] = {0};
    uint64_t k = begin;
    for (; k + 4 <= begin + length; k += 4) {
        for (int lane = 0; lane < 4; lane++) {
            sum[lane] += term(source, weight, k + lane, z);
        }
    }
    for (int lane = 0; lane < 3; lane++) {
        sum[lane] += k + lane < begin + length ? term(source, weight, k + lane, z) : 0;
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

PERRON_KERNEL double sum_in_blocks(const uint32_t *source, const double *weight, uint64_t length,
                                   const double *z) {
    perron_sum total = {block_sum(source, weight, 0, length % BLOCK, z), 0};
    for (uint64_t k = length % BLOCK; k < length; k += BLOCK) {
        perron_sum_add(&total, block_sum(source, weight, k, BLOCK, z));
    }
    return perron_sum_value(total);
}

double perron_long_row_sum(const uint32_t *source, const double *weight, uint64_t length,
                           const double *z) {
    return weight ? sum_in_blocks(source, weight, length, z)
                  : sum_in_blocks(source, NULL, length, z);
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
