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

/* If windows that extrapolated by themselves did not shrink the change to this, what is left spans
 * several of them. Then the whole block takes a turn. */
#define GOOD_GAIN 0.12

enum {
    SHORT_CYCLE = 8,      /* sweeps */
    NEAR_GOAL = 12,       /* times the allowance */
    PATIENCE = 100,       /* sweeps without a new best, and a quarter of those that it took */
    WORTH_A_CLOCK = 1000, /* links; a smaller block does not ask whether time is up */
};

/* Vectors a power of 2 apart would fight for the same lines of the cache. */
static size_t stride_of(const auto_block *block) {
    return (size_t)block->slots / 32 * 32 + 48;
}

size_t auto_block_bytes(const auto_block *block) {
    size_t vectors = block->strips > 1 ? 5 : 4; /* of each precision */
    return stride_of(block) *
               (vectors * sizeof(double) + (vectors + AUTO_MAX_HISTORY) * sizeof(float)) +
           block->strips * sizeof(auto_gram);
}

/* What may go unused comes last, so that its pages are not touched. */
static auto_solving carve(const auto_round *round, const auto_block *block, void *workspace) {
    size_t stride = stride_of(block);
    size_t with_published = (block->strips > 1 ? 2 : 1) * stride;
    auto_solving s = {.round = round,
                      .block = block,
                      .node = round->slices->node + block->first_slot,
                      .flags = round->slices->flags + block->first_slot,
                      .grams = workspace,
                      .beta = 1};
    s.of.b = (double *)(s.grams + block->strips);
    s.of.gain = s.of.b + stride;
    s.of.z = s.of.gain + stride;
    s.leak = round->balanced ? s.of.z + with_published : NULL;
    s.of.light_gain = (float *)(s.of.z + with_published + (round->balanced ? stride : 0));
    s.of.step = s.of.light_gain + stride;
    float *rest = s.of.step + with_published;
    if (round->balanced) {
        s.of.light_b = rest;
        s.of.light_leak = rest + stride;
        rest += 2 * stride;
    }
    s.history = (auto_history){rest, stride, 0};
    memset(s.of.z + block->slots, 0, AUTO_LANES * sizeof *s.of.z);
    memset(s.of.step + block->slots, 0, AUTO_LANES * sizeof *s.of.step);
    return s;
}

/* One sweep. Returns Σ|change|, scaled as the answer is. */
static double advance(auto_solving *s) {
    double beta = s->leaking > 0 ? s->leaking / s->entering : s->beta;
    s->beta_step = beta - s->beta;
    s->beta = beta;
    s->light = s->history.length > 0 && !s->too_wide;
    auto_sweep_totals totals = auto_sweep_block(s);
    s->history.length++;
    s->leaking += totals.leaking;
    s->inflow = totals.inflow + (s->light ? s->inflow : 0);
    return totals.change * s->unit / s->beta;
}

/* The residual that a block may leave: its share by mass, or by work if that is more. */
static double allowance(const auto_solving *s) {
    const auto_round *round = s->round;
    double mass = s->inflow * s->unit / s->beta;
    double work = (double)s->block->links / fmax(1, (double)round->plan->swept_links);
    double share = fmax(round->equation->alpha * mass + work, round->mass * work);
    return fmax(round->tolerance * share, DBL_EPSILON * mass);
}

/* What the sweeps so far tell of the residual. */
typedef struct progress {
    double change;   /* Σ|change| in the last sweep */
    double residual; /* that it left, by estimate */
    double noise;    /* more that floats may have left, which only a full sweep can see */
    double best;     /* at the end of a cycle */
    double best_at;
    bool has_sites; /* see cycle.c */
} progress;

static void take_stock(auto_solving *s, double change, progress *p) {
    double alpha = s->round->equation->alpha;
    /* The next change would be a little more than the residual that this sweep has left. */
    double rate = s->history.length > 2 ? 0.05 + 1.2 * change / p->change : alpha;
    p->residual = (rate < alpha ? rate : alpha) * change;
    p->noise = FLT_EPSILON * change + (s->light ? p->noise : 0);
    if (s->history.length == 1) {
        s->by_window = p->has_sites && !(s->by_window && change > GOOD_GAIN * p->change);
    }
    p->change = change;
}

/* Near the goal, extrapolating from half a cycle gains enough, and sooner than more sweeps. */
static bool can_finish_early(const auto_solving *s, double residual, double allowed) {
    return s->by_window && s->history.length == SHORT_CYCLE / 2 && residual > 2 * allowed &&
           residual < NEAR_GOAL * allowed;
}

/* Returns the number of sweeps. */
static double iterate(auto_solving *s) {
    const auto_round *round = s->round;
    const auto_plan *plan = round->plan;
    bool moderate = round->equation->alpha < AUTO_HIGH_ALPHA;
    int period = moderate ? SHORT_CYCLE : AUTO_MAX_HISTORY;
    progress p = {.change = INFINITY,
                  .best = INFINITY,
                  .has_sites = moderate && plan->character.stays_near && !plan->components.level};
    for (double sweeps = 1;; sweeps++) {
        take_stock(s, advance(s), &p);
        double allowed = allowance(s);
        bool cycle_ends = s->history.length == period || can_finish_early(s, p.residual, allowed);
        if (cycle_ends && p.residual < p.best) {
            p.best = p.residual;
            p.best_at = sweeps;
        }
        bool stalled = sweeps > PATIENCE + 1.25 * p.best_at;
        if (!(p.residual + p.noise > allowed) || stalled || sweeps + 1 > round->max_sweeps ||
            (cycle_ends && s->block->links > WORTH_A_CLOCK &&
             perron_monitor_interrupted(round->monitor))) {
            auto_end_cycle(s, false);
            return sweeps;
        }
        if (cycle_ends || p.residual < p.noise) {
            /* Extrapolation can circle where plain sweeps cannot, so it waits for a new best. */
            auto_end_cycle(s, cycle_ends && p.best_at == sweeps);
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
