/* A block's equation is y = b + αPy, where b is v and all that earlier components send in.
 *
 * Where little mass leaks out, the slowest error is the total mass. A balanced block removes it:
 * each sweep scales b by β, so that what enters equals what leaks from the current y. Then y tends
 * to β times the answer, at the rate of the second eigenvalue.
 *
 * Each thread sweeps a strip, and sees the others' values as they were last published. If many
 * links cross between strips, that lag slows convergence: such a tangled block is swept in several
 * waves, and published after each. */
#include "solvers/auto/block.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/machine.h"
#include "core/vector.h"
#include "solvers/auto/extrapolate.h"
#include "solvers/auto/sweep.h"

enum {
    CACHED_SLOTS = 1 << 20
}; /* about what the last cache holds */

/* What one part reports. */
typedef struct part_sums {
    auto_gram gram;
    auto_sweep_totals sweep;
    double entering, leaking, mass;
    char own_cache_line[88];
} part_sums;

typedef struct solving {
    const auto_round *round;
    const auto_block *block;
    const uint32_t *node; /* for each slot */
    const uint8_t *flags;
    double *b, *gain, *z; /* see sweep.h */
    double *published;    /* see slices.h */
    double *leak;         /* what leaks for each unit of z */
    auto_history history;
    part_sums *sums;
    double unit;     /* b and z are kept divided by this, so that floats can hold the changes */
    double entering; /* Σb */
    double beta;
    uint32_t waves, wave;
    double steps[AUTO_MAX_HISTORY];
} solving;

/* Vectors a power of 2 apart would fight for the same lines of the cache. */
static size_t stride_of(const auto_block *block) {
    return (size_t)block->slots / 32 * 32 + 48;
}

size_t auto_block_bytes(const auto_block *block) {
    size_t doubles = block->parts > 1 ? 5 : 4;
    return stride_of(block) * (doubles * sizeof(double) + AUTO_MAX_HISTORY * sizeof(float)) +
           block->parts * sizeof(part_sums);
}

static solving carve(const auto_round *round, const auto_block *block, void *workspace) {
    size_t stride = stride_of(block);
    solving s = {.round = round,
                 .block = block,
                 .node = round->slices->node + block->first_slot,
                 .flags = round->slices->flags + block->first_slot,
                 .sums = workspace,
                 .beta = 1};
    s.b = (double *)(s.sums + block->parts);
    s.gain = s.b + stride;
    s.z = s.gain + stride;
    double *rest = s.z + (block->parts > 1 ? 2 : 1) * stride;
    s.leak = round->balanced ? rest : NULL;
    s.history = (auto_history){(float *)(round->balanced ? rest + stride : rest), stride, 0};
    s.published = s.z + block->slots + AUTO_LANES;
    memset(s.z + block->slots, 0, AUTO_LANES * sizeof *s.z);
    s.waves = block->parts / block->strips;
    return s;
}

static const auto_part *part_of(const solving *s, size_t index) {
    return &s->round->plan->parts[s->block->first_part + index];
}

static void each_part(solving *s, perron_task *task) {
    perron_team_run(s->round->equation->team, s->block->parts, task, s);
}

/* A dangling node sends nothing along any link, so its z can just be y. */
static inline double share_or_1(const perron_links *links, uint32_t i) {
    return links->share[i] > 0 ? links->share[i] : 1;
}

/* The part's slots end here, or later with padding. */
static uint32_t last_node(const solving *s, const auto_part *part) {
    return part->end < s->block->count ? part->end : s->block->count;
}

/* Shows the part's values to the other strips, and finds what leaks from them. */
static void publish(const solving *s, size_t index) {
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

static void gather_inflow(void *context, size_t index, int member) {
    (void)member;
    const solving s = *(const solving *)context;
    const auto_part *part = part_of(&s, index);
    const perron_distribution v = s.round->equation->teleport;
    perron_sum entering = {0};
    for (uint32_t slot = part->begin, end = last_node(&s, part); slot < end; slot++) {
        uint32_t i = s.node[slot];
        s.b[slot] = s.flags[slot] & AUTO_FED ? auto_inflow(s.round, i) : perron_at(v, i);
        perron_sum_add(&entering, s.b[slot]);
    }
    s.sums[index].entering = perron_sum_value(entering);
}

static void load(void *context, size_t index, int member) {
    (void)member;
    const solving s = *(const solving *)context;
    const auto_round round = *s.round;
    const perron_links links = *round.plan->links;
    const auto_part *part = part_of(&s, index);
    double alpha = round.equation->alpha;
    double scale = 1 / s.unit;
    uint32_t slot = part->begin;
    for (uint32_t end = last_node(&s, part); slot < end; slot++) {
        uint32_t i = s.node[slot];
        double share = share_or_1(&links, i);
        int looped = s.flags[slot] & AUTO_SELF_LOOP;
        double staying = links.weight && looped ? perron_self_share(&links, i) : looped * share;
        double y = round.y[i] > s.b[slot] ? round.y[i] : s.b[slot];
        s.b[slot] *= scale;
        s.z[slot] = y * scale * share;
        s.gain[slot] = share / (1 - alpha * staying);
        if (s.leak) {
            double leaving = links.share[i] == 0 ? 1 : round.leaving ? round.leaving[i] : 0;
            s.leak[slot] = (1 - alpha) / share + alpha * leaving;
        }
    }
    for (; slot < part->end; slot++) {
        s.b[slot] = s.z[slot] = 0;
        s.gain[slot] = 1;
        if (s.leak) {
            s.leak[slot] = 0;
        }
    }
    publish(&s, index);
}

/* Fetching lines from another core's cache one by one, as links ask for them, takes longer than the
 * sweep itself where cores are far apart. So ask for all that the last wave published, in order. */
PERRON_KERNEL void fetch_news(const solving *s, size_t strip) {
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

static void sweep_part(const solving *s, size_t index) {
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
static void for_wave(const solving *s, size_t strip, void (*work)(const solving *, size_t)) {
    size_t first = strip * s->waves + s->wave;
    for (size_t index = first; index < first + (s->block->tangled ? 1 : s->waves); index++) {
        work(s, index);
    }
}

static void sweep_wave(void *context, size_t strip, int member) {
    (void)member;
    const solving *s = context;
    if (s->block->slots <= CACHED_SLOTS) {
        fetch_news(s, strip);
    }
    for_wave(s, strip, sweep_part);
}

static void publish_wave(void *context, size_t strip, int member) {
    (void)member;
    for_wave(context, strip, publish);
}

static void find_products(void *context, size_t index, int member) {
    (void)member;
    const solving *s = context;
    const auto_part *part = part_of(s, index);
    auto_history_products(s->history, part->begin, part->end, &s->sums[index].gram);
}

static void take_steps(void *context, size_t index, int member) {
    (void)member;
    const solving *s = context;
    const auto_part *part = part_of(s, index);
    auto_history_apply(s->history, s->steps, s->gain, s->z, part->begin, part->end);
    publish(s, index);
}

static void store(void *context, size_t index, int member) {
    (void)member;
    const solving *s = context;
    const auto_round round = *s->round;
    const auto_part *part = part_of(s, index);
    double scale = s->unit / s->beta;
    double mass = 0;
    for (uint32_t slot = part->begin; slot < last_node(s, part); slot++) {
        double y = scale * s->z[slot] / share_or_1(round.plan->links, s->node[slot]);
        mass += auto_settle(&round, s->node[slot], y > 0 ? y : 0);
    }
    s->sums[index].mass = mass;
}

static void extrapolate(solving *s) {
    each_part(s, find_products);
    auto_gram *gram = &s->sums[0].gram;
    for (uint32_t p = 1; p < s->block->parts; p++) {
        for (int i = 0; i < s->history.length; i++) {
            for (int j = 0; j <= i; j++) {
                gram->product[i][j] += s->sums[p].gram.product[i][j];
            }
        }
    }
    if (auto_history_steps(gram, s->history.length, s->steps)) {
        each_part(s, take_steps);
    }
}

/* One sweep. Its totals are scaled as the answer is. */
static auto_sweep_totals advance(solving *s) {
    double leaking = 0;
    for (uint32_t p = 0; p < s->block->parts; p++) {
        leaking += s->sums[p].leaking;
    }
    s->beta = leaking > 0 ? leaking / s->entering : s->beta;
    for (s->wave = 0; s->wave < (s->block->tangled ? s->waves : 1); s->wave++) {
        perron_team_run(s->round->equation->team, s->block->strips, sweep_wave, s);
        perron_team_run(s->round->equation->team, s->block->strips, publish_wave, s);
    }
    s->history.length++;
    auto_sweep_totals totals = {0};
    for (uint32_t p = 0; p < s->block->parts; p++) {
        totals.change += s->sums[p].sweep.change * s->unit / s->beta;
        totals.inflow += s->sums[p].sweep.inflow * s->unit / s->beta;
    }
    return totals;
}

/* The residual that a block may leave: its share by mass, or by work if that is more. */
static double allowance(const solving *s, double mass) {
    const auto_round *round = s->round;
    double by_work = round->mass * (double)s->block->links / (double)round->plan->swept_links;
    return fmax(round->tolerance * fmax(mass, by_work), DBL_EPSILON * mass);
}

static auto_tally iterate(solving *s) {
    const auto_round *round = s->round;
    double alpha = round->equation->alpha;
    int period = alpha < 0.95 ? 8 : AUTO_MAX_HISTORY;
    double best = INFINITY;
    double best_at = 0;
    double last_change = 0;
    for (double sweeps = 1;; sweeps++) {
        auto_sweep_totals totals = advance(s);
        /* The next change would be a little more than the residual that this sweep has left. */
        double rate = s->history.length > 2 ? 1.2 * totals.change / last_change : alpha;
        double residual = (rate < alpha ? rate : alpha) * totals.change;
        last_change = totals.change;
        bool cycle_ends = s->history.length == period;
        if (cycle_ends && residual < best) {
            best = residual;
            best_at = sweeps;
        }
        if (!(residual > allowance(s, totals.inflow)) || sweeps + 1 > round->max_sweeps ||
            sweeps > 100 + 1.25 * best_at ||
            (cycle_ends && s->block->links > 1000 && perron_monitor_interrupted(round->monitor))) {
            return (auto_tally){0, (sweeps - 1) * (double)s->block->links};
        }
        if (cycle_ends) {
            /* Extrapolation can circle where plain sweeps cannot, so it waits for a new best. */
            if (best_at == sweeps) {
                extrapolate(s);
            }
            s->history.length = 0;
        }
    }
}

auto_tally auto_solve_block(const auto_round *round, const auto_block *block, void *workspace) {
    solving s = carve(round, block, workspace);
    each_part(&s, gather_inflow);
    for (uint32_t p = 0; p < block->parts; p++) {
        s.entering += s.sums[p].entering;
    }
    if (s.entering < AUTO_NEGLIGIBLE) {
        for (uint32_t k = 0; k < block->count; k++) {
            round->y[block->members[k]] = 0;
        }
        return (auto_tally){0};
    }
    s.unit = ldexp(1, ilogb(s.entering));
    s.entering /= s.unit;
    each_part(&s, load);
    auto_tally tally = iterate(&s);
    each_part(&s, store);
    for (uint32_t p = 0; p < block->parts; p++) {
        tally.mass += s.sums[p].mass;
    }
    return tally;
}
