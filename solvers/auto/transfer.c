/* Moves a block's values between the graph's numbering and its own. */
#include <math.h>

#include "core/machine.h"
#include "core/vector.h"
#include "solvers/auto/solving.h"

/* Within this factor of 1, gains, weights and their products with changes all fit in floats. */
#define WIDEST_GAIN 0x1p40

#define AHEAD 32 /* slots */

/* A dangling node sends nothing along any link, so its z can just be y. */
static inline double share_or_1(const perron_links *links, uint32_t i) {
    return links->share[i] > 0 ? links->share[i] : 1;
}

/* The window's slots end here, or later with padding. */
static uint32_t last_node(const auto_solving *s, const auto_window *window) {
    return auto_lesser(window->end, s->block->count);
}

static perron_totals gather_inflow(const auto_solving *solving, const auto_window *window,
                                   size_t strip) {
    (void)strip;
    const auto_solving s = *solving;
    const perron_distribution v = s.round->equation->teleport;
    uint32_t end = last_node(&s, window);
    for (uint32_t slot = window->begin; slot < end; slot++) {
        uint32_t i = s.node[slot];
        s.of.b[slot] = s.flags[slot] & AUTO_FED ? auto_inflow(s.round, i) : perron_at(v, i);
    }
    return (perron_totals){{perron_total_range(s.of.b + window->begin, end - window->begin)}};
}

/* Fetches each node's y into z, its share into gain, and its out-weight that leaves into leak. */
PERRON_KERNEL void fetch(const auto_solving *s, const auto_window *window) {
    const auto_round round = *s->round;
    const perron_links links = *round.plan->links;
    const auto_vectors of = s->of;
    uint32_t slot = window->begin;
    for (uint32_t end = last_node(s, window); slot < end; slot++) {
        uint32_t i = s->node[slot];
        of.z[slot] = round.y[i];
        of.gain[slot] = share_or_1(&links, i);
        if (s->leak) {
            s->leak[slot] = links.share[i] == 0 ? 1 : round.leaving ? round.leaving[i] : 0;
        }
    }
    for (; slot < window->end; slot++) {
        of.b[slot] = of.z[slot] = 0;
        of.gain[slot] = 1;
        if (s->leak) {
            s->leak[slot] = 0;
        }
    }
}

/* Turns what was fetched into the vectors of sweep.h, but for self-loops. */
PERRON_KERNEL void convert(const auto_solving *s, size_t begin, size_t end) {
    const auto_vectors of = s->of;
    double *leak = s->leak;
    double alpha = s->round->equation->alpha;
    double scale = 1 / s->unit;
    /* The block cannot hold more than this, and a start far above it would overflow. */
    double most = s->entering * s->unit / (1 - alpha);
#pragma omp simd
    for (size_t slot = begin; slot < end; slot++) {
        double y = of.z[slot] > of.b[slot] ? of.z[slot] : of.b[slot];
        of.z[slot] = (y < most ? y : most) * scale * of.gain[slot];
        of.b[slot] *= scale;
    }
#pragma omp simd
    for (size_t slot = leak ? begin : end; slot < end; slot++) {
        leak[slot] = (1 - alpha) / of.gain[slot] + alpha * leak[slot];
    }
}

PERRON_KERNEL void allow_for_self_loops(const auto_solving *s, const auto_window *window) {
    const perron_links *links = s->round->plan->links;
    double alpha = s->round->equation->alpha;
    uint32_t looped[AUTO_WINDOW];
    uint32_t count = 0;
    for (uint32_t slot = window->begin, end = last_node(s, window); slot < end; slot++) {
        looped[count] = slot;
        count += s->flags[slot] & AUTO_SELF_LOOP;
    }
    for (uint32_t k = 0; k < count; k++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): listed above */
        double *gain = &s->of.gain[looped[k]];
        *gain /= 1 - alpha * (links->weight ? perron_self_share(links, s->node[looped[k]]) : *gain);
    }
}

/* Copies to floats what light sweeps read. Returns whether a gain is too wide for that. */
PERRON_KERNEL bool lighten(const auto_solving *s, size_t begin, size_t end) {
    const auto_vectors of = s->of;
    const double *leak = s->leak;
    double alpha = s->round->equation->alpha;
    double too_wide = 0;
#pragma omp simd reduction(+ : too_wide)
    for (size_t slot = begin; slot < end; slot++) {
        bool fits = (of.gain[slot] > 1 / WIDEST_GAIN) & (of.gain[slot] < WIDEST_GAIN);
        of.light_gain[slot] = (float)(fits ? alpha * of.gain[slot] : 0);
        too_wide += fits ? 0.0 : 1.0;
    }
#pragma omp simd
    for (size_t slot = leak ? begin : end; slot < end; slot++) {
        of.light_b[slot] = (float)of.b[slot];
        of.light_leak[slot] = (float)(leak[slot] * of.gain[slot]);
    }
    return too_wide > 0;
}

PERRON_WIDE static perron_totals load(const auto_solving *s, const auto_window *window,
                                      size_t strip) {
    (void)strip;
    fetch(s, window);
    convert(s, window->begin, window->end);
    allow_for_self_loops(s, window);
    bool too_wide = lighten(s, window->begin, window->end);
    return (perron_totals){{auto_publish_values(s, window), too_wide}};
}

static perron_totals store(const auto_solving *s, const auto_window *window, size_t strip) {
    (void)strip;
    const auto_round round = *s->round;
    double scale = s->unit / s->beta;
    double mass = 0;
    for (uint32_t slot = window->begin, end = last_node(s, window); slot < end; slot++) {
        __builtin_prefetch(round.plan->links->share + s->node[auto_lesser(slot + AHEAD, end - 1)]);
        double y = scale * s->of.z[slot] / share_or_1(round.plan->links, s->node[slot]);
        mass += auto_settle(&round, s->node[slot], y > 0 ? y : 0);
    }
    return (perron_totals){{mass}};
}

bool auto_load_block(auto_solving *s) {
    const auto_block *block = s->block;
    s->entering = auto_each_window(s, gather_inflow).sum[0];
    if (s->entering < AUTO_NEGLIGIBLE) {
        for (uint32_t k = 0; k < block->count; k++) {
            s->round->y[block->members[k]] = 0;
        }
        return false;
    }
    s->unit = ldexp(1, ilogb(s->entering));
    s->entering /= s->unit;
    perron_totals totals = auto_each_window(s, load);
    s->leaking = totals.sum[0];
    s->too_wide = totals.sum[1] > 0;
    return true;
}

double auto_store_block(auto_solving *s) {
    return auto_each_window(s, store).sum[0];
}
