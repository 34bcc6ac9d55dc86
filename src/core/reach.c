#include "core/reach.h"

#include "core/vector.h"

enum {
    REGIONS = 64 * PERRON_REGION_WORDS,
};

perron_reach *perron_reach_new(const perron_links *links) {
    size_t batches = links->nodes / PERRON_ROW_BATCH + 1;
    perron_reach *reach =
        perron_allocate_zeroed(1, sizeof *reach + batches * sizeof(perron_regions));
    while (reach && links->nodes >> reach->shift >= REGIONS) {
        reach->shift++;
    }
    for (size_t first = 0; reach && first < links->nodes; first += PERRON_ROW_BATCH) {
        size_t end =
            first + PERRON_ROW_BATCH < links->nodes ? first + PERRON_ROW_BATCH : links->nodes;
        bool feeds[REGIONS] = {0}; /* setting bits would wait for each one before */
        uint32_t shift = reach->shift;
        for (uint64_t k = links->start[first], last = links->start[end]; k < last; k++) {
            feeds[links->source[k] >> shift] = true;
        }
        for (size_t region = 0; region < REGIONS; region++) {
            reach->feeders[first / PERRON_ROW_BATCH].word[region / 64] |= (uint64_t)feeds[region]
                                                                          << region % 64;
        }
    }
    return reach;
}

void perron_reach_from(perron_reach *reach, const double *z, uint32_t nodes) {
    reach->live = (perron_regions){{0}};
    size_t size = (size_t)1 << reach->shift;
    for (size_t first = 0; first < nodes; first += size) {
        if (perron_norm1_range(z + first, first + size < nodes ? size : nodes - first) != 0) {
            perron_add_region(reach, &reach->live, (uint32_t)first);
        }
    }
}
