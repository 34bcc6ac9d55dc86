/* The stationary vector of a Markov chain by state reduction, after Grassmann, Taksar and Heyman.
 *
 * Take a state out, and send what entered it on to where it would have gone. The scores of the
 * others keep their ratios, and its own follows from theirs. Nothing is ever subtracted, so the
 * answer is accurate however weakly the chain hangs together. */
#ifndef PERRON_CORE_REDUCTION_H
#define PERRON_CORE_REDUCTION_H

#include "core/rates.h"

#define PERRON_MAX_REDUCTIONS 200

/* Ever smaller chains. The owner sets chain[0], in which every state must reach state 0. */
typedef struct perron_reduction {
    perron_rates chain[PERRON_MAX_REDUCTIONS + 1];
    uint32_t *number[PERRON_MAX_REDUCTIONS + 1]; /* each state's in the next chain, if kept */
    int last;
    bool solved; /* the last chain's z is its answer */
} perron_reduction;

/* Takes states out, with a bounded effort, and solves what is left if that is small. If it is not,
 * the last chain is the one that had the fewest links. */
perron_status perron_reduce(perron_reduction *reduction, perron_error *error);

/* Finds the first chain's z from the last one's. */
void perron_reduction_expand(const perron_reduction *reduction);
void perron_reduction_clear(perron_reduction *reduction);

#endif
