/* How threads share a block. It is cut into pieces, each a run of windows. A sweep goes through
 * them in waves, and in each wave every strip, which is to say every thread, has one piece:
 *
 *     piece   0  1 | 2  3 | 4  5
 *     strip   0  1 | 0  1 | 0  1
 *     wave     0   |  1   |  2
 *
 * A piece sees the others as they were when its wave began. If many links cross between the pieces
 * of a wave, that lag slows convergence, and more waves are worth the waits between them. */
#ifndef PERRON_AUTO_PIECES_H
#define PERRON_AUTO_PIECES_H

#include "solvers/auto/slices.h"

/* Some neighbouring windows. There may be none. */
typedef struct auto_span {
    auto_window *begin, *end;
} auto_span;

/* Settles the number of the block's waves, and cuts it into pieces of about equal work. Its windows
 * must have been arranged, which gives each node its `slot`. */
void auto_cut_block(const auto_plan *plan, auto_block *block, const auto_slices *slices,
                    const uint32_t *slot);

static inline auto_span auto_piece(const auto_plan *plan, const auto_slices *slices,
                                   const auto_block *block, size_t piece) {
    const uint32_t *cut = slices->cuts + block->first_cut + piece;
    return (auto_span){plan->windows + cut[0], plan->windows + cut[1]};
}

/* The piece that holds one of the block's slots. */
auto_span auto_piece_at(const auto_plan *plan, const auto_slices *slices, const auto_block *block,
                        uint32_t slot);

#endif
