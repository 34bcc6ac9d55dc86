/* Which rows a vector that is mostly zero can reach, so that the others need not be summed.
 *
 * The nodes are divided by number into a few hundred regions. A batch of rows has only zeros to add
 * if none of the regions that link to it is live. One thread at a time may use a reach. */
#ifndef PERRON_CORE_REACH_H
#define PERRON_CORE_REACH_H

#include "core/links.h"

enum {
    PERRON_REGION_WORDS = 8
};

/* A set of regions. */
typedef struct perron_regions {
    uint64_t word[PERRON_REGION_WORDS];
} perron_regions;

typedef struct perron_reach {
    uint32_t shift;           /* from a node to its region */
    perron_regions live;      /* includes all where the vector is not zero */
    perron_regions feeders[]; /* for each batch */
} perron_reach;

/* One pass. NULL if memory runs out; the caller frees it. */
perron_reach *perron_reach_new(const perron_links *links);

/* Sets the live regions to those of z. */
void perron_reach_from(perron_reach *reach, const double *z, uint32_t nodes);

static inline void perron_add_region(const perron_reach *reach, perron_regions *set,
                                     uint32_t node) {
    uint32_t region = node >> reach->shift;
    set->word[region / 64] |= 1ULL << region % 64;
}

/* False only if the sums of all rows in this row's batch are zero. `reach` may be NULL. */
static inline bool perron_reaches(const perron_reach *reach, uint32_t row) {
    uint64_t both = !reach;
    for (int w = 0; reach && w < PERRON_REGION_WORDS; w++) {
        both |= reach->live.word[w] & reach->feeders[row / PERRON_ROW_BATCH].word[w];
    }
    return both;
}

#endif
