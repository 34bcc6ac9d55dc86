#include "solvers/auto/pieces.h"

enum {
    SLOT_WORK = 3, /* in entries */
    SAMPLES = 256,
    FEW_CROSS = 4, /* if one link in this many does */
};

static uint64_t work_before(const auto_window *window) {
    return window->first_entry + (uint64_t)SLOT_WORK * window->begin;
}

static uint64_t work_after(const auto_window *window) {
    return window->end_entry + (uint64_t)SLOT_WORK * window->end;
}

static void cut(const auto_plan *plan, const auto_block *block, uint32_t *cuts) {
    const auto_window *windows = plan->windows;
    uint32_t pieces = block->strips * block->waves;
    uint32_t w = block->first_window;
    uint32_t end = w + block->windows;
    uint64_t first = work_before(&windows[w]);
    for (uint32_t k = 0; k <= pieces; k++) {
        uint64_t goal = first + (work_after(&windows[end - 1]) - first) * k / pieces;
        while (w < end && work_before(&windows[w]) + work_after(&windows[w]) < 2 * goal) {
            w++;
        }
        cuts[k] = w;
    }
}

auto_span auto_piece_at(const auto_plan *plan, const auto_slices *slices, const auto_block *block,
                        uint32_t slot) {
    auto_span piece = auto_piece(plan, slices, block, 0);
    for (size_t next = 1; piece.begin == piece.end || piece.end[-1].end <= slot; next++) {
        piece = auto_piece(plan, slices, block, next);
    }
    return piece;
}

static bool few_links_cross(const auto_plan *plan, const auto_block *block,
                            const auto_slices *slices, const uint32_t *slot) {
    perron_random random = {0};
    int crossing = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        uint32_t i = block->members[perron_random_below(&random, block->count)];
        uint32_t j = auto_random_source(plan->links, i, &random);
        if (auto_is_inner(plan, j, i)) {
            auto_span piece = auto_piece_at(plan, slices, block, slot[i]);
            crossing += slot[j] < piece.begin->begin || slot[j] >= piece.end[-1].end;
        }
    }
    return crossing * FEW_CROSS < SAMPLES;
}

void auto_cut_block(const auto_plan *plan, auto_block *block, const auto_slices *slices,
                    const uint32_t *slot) {
    uint32_t most_waves = block->waves;
    block->waves = 1;
    cut(plan, block, slices->cuts + block->first_cut);
    if (most_waves > 1 &&
        (plan->character.mixes_fast || !few_links_cross(plan, block, slices, slot))) {
        block->waves = most_waves;
        cut(plan, block, slices->cuts + block->first_cut);
    }
}
