/* A block's equation is y = b + αPy, where b is v and all that earlier components send in.
 *
 * Where little mass leaks out, the slowest error is the total mass. A balanced block removes it:
 * each sweep scales b by β, so that what enters equals what leaks from the current y. Then y tends
 * to β times the answer, at the rate of the second eigenvalue. */
#include "solvers/auto/block.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "solvers/auto/solving.h"

/* Vectors a power of 2 apart would fight for the same lines of the cache. */
static size_t stride_of(const auto_block *block) {
    return (size_t)block->slots / 32 * 32 + 48;
}

size_t auto_block_bytes(const auto_block *block) {
    size_t doubles = block->parts > 1 ? 5 : 4;
    return stride_of(block) * (doubles * sizeof(double) + AUTO_MAX_HISTORY * sizeof(float)) +
           block->parts * sizeof(auto_part_sums);
}

static auto_solving carve(const auto_round *round, const auto_block *block, void *workspace) {
    size_t stride = stride_of(block);
    auto_solving s = {.round = round,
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

static void find_products(void *context, size_t index, int member) {
    (void)member;
    const auto_solving *s = context;
    const auto_part *part = part_of(s, index);
    auto_history_products(s->history, part->begin, part->end, &s->sums[index].gram);
}

static void take_steps(void *context, size_t index, int member) {
    (void)member;
    const auto_solving *s = context;
    const auto_part *part = part_of(s, index);
    auto_history_apply(s->history, s->steps, s->gain, s->z, part->begin, part->end);
    auto_publish(s, index);
}

static void extrapolate(auto_solving *s) {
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
static auto_sweep_totals advance(auto_solving *s) {
    double leaking = 0;
    for (uint32_t p = 0; p < s->block->parts; p++) {
        leaking += s->sums[p].leaking;
    }
    s->beta = leaking > 0 ? leaking / s->entering : s->beta;
    auto_sweep_block(s);
    s->history.length++;
    auto_sweep_totals totals = {0};
    for (uint32_t p = 0; p < s->block->parts; p++) {
        totals.change += s->sums[p].sweep.change * s->unit / s->beta;
        totals.inflow += s->sums[p].sweep.inflow * s->unit / s->beta;
    }
    return totals;
}

/* The residual that a block may leave: its share by mass, or by work if that is more. */
static double allowance(const auto_solving *s, double mass) {
    const auto_round *round = s->round;
    double by_work = round->mass * (double)s->block->links / (double)round->plan->swept_links;
    return fmax(round->tolerance * fmax(mass, by_work), DBL_EPSILON * mass);
}

/* Returns the number of sweeps. */
static double iterate(auto_solving *s) {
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
        bool stalled = sweeps > 100 + 1.25 * best_at;
        if (!(residual > allowance(s, totals.inflow)) || stalled ||
            sweeps + 1 > round->max_sweeps ||
            (cycle_ends && s->block->links > 1000 && perron_monitor_interrupted(round->monitor))) {
            return sweeps;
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
    auto_solving s = carve(round, block, workspace);
    if (!auto_load_block(&s)) {
        return (auto_tally){0};
    }
    double sweeps = iterate(&s);
    return (auto_tally){auto_store_block(&s), (sweeps - 1) * (double)block->links};
}
