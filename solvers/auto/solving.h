/* A block while it is being solved, as transfer.c, waves.c and block.c share it. */
#ifndef PERRON_AUTO_SOLVING_H
#define PERRON_AUTO_SOLVING_H

#include "solvers/auto/extrapolate.h"
#include "solvers/auto/round.h"
#include "solvers/auto/sweep.h"

/* What one part reports. */
typedef struct auto_part_sums {
    auto_gram gram;
    auto_sweep_totals sweep;
    double entering, leaking, mass;
    char own_cache_line[88];
} auto_part_sums;

typedef struct auto_solving {
    const auto_round *round;
    const auto_block *block;
    const uint32_t *node; /* for each slot */
    const uint8_t *flags;
    double *b, *gain, *z; /* see sweep.h */
    double *published;    /* see slices.h */
    double *leak;         /* what leaks for each unit of z */
    auto_history history;
    auto_part_sums *sums;
    double unit;     /* b and z are kept divided by this, so that floats can hold the changes */
    double entering; /* Σb */
    double beta;
    uint32_t waves, wave;
    double steps[AUTO_MAX_HISTORY];
} auto_solving;

static inline const auto_part *part_of(const auto_solving *s, size_t index) {
    return &s->round->plan->parts[s->block->first_part + index];
}

static inline void each_part(auto_solving *s, perron_task *task) {
    perron_team_run(s->round->equation->team, s->block->parts, task, s);
}

/* transfer.c: from the graph's numbering to the block's, and back. Loading returns false if no
 * mass enters the block, which is then solved. Storing returns the block's mass. */
bool auto_load_block(auto_solving *s);
double auto_store_block(auto_solving *s);

/* waves.c: one sweep, which writes the next change in the history, and what must follow any other
 * change to a part's z. */
void auto_sweep_block(auto_solving *s);
void auto_publish(const auto_solving *s, size_t index);

#endif
