/* A block while it is being solved, as block.c and the files below share it. */
#ifndef PERRON_AUTO_SOLVING_H
#define PERRON_AUTO_SOLVING_H

#include "solvers/auto/extrapolate.h"
#include "solvers/auto/round.h"
#include "solvers/auto/sweep.h"

typedef struct auto_solving {
    const auto_round *round;
    const auto_block *block;
    const uint32_t *node; /* for each slot */
    const uint8_t *flags;
    auto_vectors of;
    double *leak; /* what leaks for each unit of z, if the block is balanced */
    auto_history history;
    auto_gram *grams; /* for each strip */
    double unit;      /* b and z are kept divided by this, so that floats can hold the changes */
    double entering;  /* Σb */
    double leaking;   /* Σ leak·z */
    double inflow;    /* see auto_sweep_totals */
    double beta, beta_step;
    bool too_wide;  /* whether its gains are beyond the range of floats, so no sweep is light */
    bool by_window; /* whether each window extrapolates by itself */
    bool light;     /* the sweep in hand */
    double steps[AUTO_MAX_HISTORY];
} auto_solving;

/* transfer.c: from the graph's numbering to the block's, and back. Loading returns false if no
 * mass enters the block, which is then solved. Storing returns the block's mass. */
bool auto_load_block(auto_solving *s);
double auto_store_block(auto_solving *s);

/* cycle.c: empties the history. */
void auto_end_cycle(auto_solving *s, bool extrapolate);

/* waves.c: does some work on each window, on the thread of its strip, and adds up the results. */
typedef perron_totals auto_work(const auto_solving *s, const auto_window *window, size_t strip);
perron_totals auto_each_window(const auto_solving *s, auto_work *work);

/* One sweep, which writes the next change in the history. */
auto_sweep_totals auto_sweep_block(const auto_solving *s);

/* What must follow any other change to a window's z. Returns what leaks from it. */
double auto_publish_values(const auto_solving *s, const auto_window *window);

#endif
