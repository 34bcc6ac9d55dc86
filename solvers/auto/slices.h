/* The blocks' links, laid out so that a sweep has few branches to mispredict.
 *
 * In compressed rows, leaving each row's loop costs more than the row. So rows are sorted by length
 * within windows, and taken AUTO_LANES at a time as a slice. A slice is stored across: the first
 * entry of each row, then the second, and so on to its width. One whose rows are long or uneven is
 * stored along, as two runs for each row: the links that it has in common with its family (see
 * common.h), and its own. A run is its length in groups of AUTO_LANES and then its entries, or just
 * AUTO_SAME_SUM if the row before had it too.
 *
 * An entry is an index into the block's vectors z and step, each of which has three regions:
 *
 *     0 … slots − 1             the current values
 *     slots … + AUTO_LANES − 1  zeros, for padding and self-loops
 *     after that                the values as last published
 *
 * A link from another piece (see pieces.h) reads the last region, which changes only between waves.
 * So threads never race, and runs repeat. */
#ifndef PERRON_AUTO_SLICES_H
#define PERRON_AUTO_SLICES_H

#include "solvers/auto/plan.h"

#define AUTO_MAX_WIDTH 64        /* of a slice that is stored across */
#define AUTO_LOOK_AHEAD 256      /* spare entries after the last, which a sweep may read */
#define AUTO_ALONG 255           /* in place of a width */
#define AUTO_SAME_SUM UINT32_MAX /* in place of a length */

enum {
    AUTO_SELF_LOOP = 1, /* which its row leaves out */
    AUTO_FED = 2,       /* has links from other components */
    AUTO_RELATIVE = 4,  /* is in a family */
    AUTO_FOUNDER = 8,   /* is the first of one */
};

typedef struct auto_slices {
    uint32_t *node;      /* for each slot */
    uint8_t *flags;      /* for each slot */
    uint8_t *width;      /* for each slice */
    uint32_t *entry;     /* each window's begin at its first_entry */
    double *weight;      /* beside each entry; NULL if the graph has none */
    float *light_weight; /* the same, for light sweeps */
    uint32_t *cuts; /* for each block, from its first_cut: the window at which each piece begins */
    uint32_t *halo; /* for each block, from its first_slot: the slots that it publishes */
} auto_slices;

/* Clear the result, after a failure too. */
perron_status auto_slices_build(auto_plan *plan, perron_team *team, auto_slices *slices,
                                perron_error *error);
void auto_slices_clear(auto_slices *slices);

#endif
