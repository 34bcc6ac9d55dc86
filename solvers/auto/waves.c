/* Shares a sweep among threads. Each sweeps a strip, and sees the others' values as they were last
 * published. If many links cross between strips, that lag slows convergence: such a tangled block
 * is swept in several waves, and published after each. */
#include <string.h>

#include "core/machine.h"
#include "core/vector.h"
#include "solvers/auto/solving.h"

/* About what the last cache holds. */
#define CACHED_SLOTS (1U << 20)

/* Shows the part's values to the other strips, and finds what leaks from them. */
void auto_publish(const auto_solving *s, size_t index) {
    const auto_part *part = part_of(s, index);
    const double *z = s->z + part->begin;
    size_t count = part->end - part->begin;
    if (s->block->tangled) {
        memcpy(s->published + part->begin, z, count * sizeof *z);
    }
    for (uint32_t k = part->halo_begin; k < part->halo_end; k++) {
        s->published[k] = s->z[s->round->slices->halo[s->block->first_slot + k]];
    }
    s->sums[index].leaking = s->leak ? perron_dot_range(s->leak + part->begin, z, count) : 0;
}

/* Fetching lines from another core's cache one by one, as links ask for them, takes longer than the
 * sweep itself where cores are far apart. So ask for all that the last wave published, in order. */
PERRON_KERNEL void fetch_news(const auto_solving *s, size_t strip) {
    uint32_t wave = (s->wave + s->waves - 1) % s->waves;
    for (size_t other = 0; other < s->block->strips; other++) {
        const auto_part *parts = part_of(s, other * s->waves);
        size_t begin = s->block->tangled ? parts[wave].begin : parts->halo_begin;
        size_t end = s->block->tangled ? parts[wave].end : parts[s->waves - 1].halo_end;
        for (size_t k = begin; other != strip && k < end; k += AUTO_LANES) {
            __builtin_prefetch(s->published + k);
        }
    }
}

static void sweep_part(const auto_solving *s, size_t index) {
    const auto_slices *slices = s->round->slices;
    const auto_part *part = part_of(s, index);
    s->sums[index].sweep = auto_sweep_part(
        &(auto_sweep){.alpha = s->round->equation->alpha,
                      .beta = s->beta,
                      .b = s->b,
                      .gain = s->gain,
                      .z = s->z,
                      .change = s->history.changes + (size_t)s->history.length * s->history.stride,
                      .width = slices->width + s->block->first_slot / AUTO_LANES,
                      .entry = slices->entry + part->first_entry,
                      .weight = slices->weight ? slices->weight + part->first_entry : NULL,
                      .begin = part->begin,
                      .end = part->end});
}

/* A strip's parts in this wave: one if the block is tangled, and otherwise all. */
static void for_wave(const auto_solving *s, size_t strip,
                     void (*work)(const auto_solving *, size_t)) {
    size_t first = strip * s->waves + s->wave;
    for (size_t index = first; index < first + (s->block->tangled ? 1 : s->waves); index++) {
        work(s, index);
    }
}

static void sweep_wave(void *context, size_t strip, int member) {
    (void)member;
    const auto_solving *s = context;
    if (s->block->slots <= CACHED_SLOTS) {
        fetch_news(s, strip);
    }
    for_wave(s, strip, sweep_part);
}

static void publish_wave(void *context, size_t strip, int member) {
    (void)member;
    for_wave(context, strip, auto_publish);
}

void auto_sweep_block(auto_solving *s) {
    for (s->wave = 0; s->wave < (s->block->tangled ? s->waves : 1); s->wave++) {
        perron_team_run(s->round->equation->team, s->block->strips, sweep_wave, s);
        perron_team_run(s->round->equation->team, s->block->strips, publish_wave, s);
    }
}
