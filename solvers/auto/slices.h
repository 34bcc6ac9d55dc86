/* The blocks' links, laid out so that a sweep has few branches to mispredict.
 *
 * In compressed rows, leaving each row's loop costs more than the row. So rows are sorted by length
 * within windows, and taken AUTO_LANES at a time as a slice. A slice is stored across: the first
 * entry of each row, then the second, and so on to its width. One whose rows are long or uneven is
 * stored along: for each row, its length in groups of AUTO_LANES and then its entries.
 *
 * The pages of a site's menu are all linked from the same pages. Such long rows are put side by
 * side, and each after the first is stored as just AUTO_SAME_SUM.
 *
 * An entry is an index into the block's vector z, which has three regions:
 *
 *     0 … slots − 1             the current values
 *     slots … + AUTO_LANES − 1  zeros, for padding and self-loops
 *     after that                the values as last published
 *
 * A link from another strip reads the last region, which changes only between waves. So threads
 * never race, and runs repeat. */
#ifndef PERRON_AUTO_SLICES_H
#define PERRON_AUTO_SLICES_H

#include "solvers/auto/plan.h"

#define AUTO_ALONG 255           /* in place of a width */
#define AUTO_SAME_SUM UINT32_MAX /* in place of a length */

enum {
    AUTO_SELF_LOOP = 1, /* which its row leaves out */
    AUTO_FED = 2,       /* has links from other components */
    AUTO_TWIN = 4,      /* has the row of the slot before it */
    AUTO_HAS_TWIN = 8,
};

typedef struct auto_slices {
    uint32_t *node;  /* for each slot */
    uint8_t *flags;  /* for each slot */
    uint8_t *width;  /* for each slice */
    uint32_t *entry; /* each part's begin at its first_entry */
    double *weight;  /* beside each entry; NULL if the graph has none */
    uint32_t *halo;  /* for each block, from its first_slot: the slots that it publishes */
} auto_slices;

/* Clear the result, after a failure too. */
perron_status auto_slices_build(auto_plan *plan, perron_team *team, auto_slices *slices,
                                perron_error *error);
void auto_slices_clear(auto_slices *slices);

#endif
