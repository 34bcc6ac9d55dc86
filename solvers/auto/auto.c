/* The default method: accelerated Gauss–Seidel on (I − αP)y = v, one component at a time.
 *
 * Rank flows only forward between strongly connected components, so each can be finished before
 * the next begins: single nodes at once, small ones by elimination, and the rest, the blocks, by
 * sweeps with extrapolation. A graph that mixes fast skips the search and is one block.
 *
 *     probe.c   what set-up is worth it      eliminate.c    small components
 *     plan.c    the order, and the threads   block.c        the iteration on a block
 *     slices.c  the layout of the links      sweep.c        its kernel
 *                                            extrapolate.c  its acceleration
 *
 * An iteration, as the monitor counts them, is a round through all components. One is nearly
 * always enough. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/machine.h"
#include "solvers/auto/block.h"
#include "solvers/auto/eliminate.h"
#include "solvers/auto/probe.h"
#include "solvers/table.h"

typedef struct auto_state {
    const perron_setup *setup;
    bool planned;
    auto_plan plan;
    auto_slices slices;
    double *leaving;
    auto_tally *tallies; /* for each task */
    char *workspace;     /* for each thread but the first, then for the first */
    size_t helper_bytes;
} auto_state;

static void clear(auto_state *a) {
    auto_plan_clear(&a->plan);
    auto_slices_clear(&a->slices);
    free(a->leaving);
    free(a->tallies);
    free(a->workspace);
    *a = (auto_state){a->setup};
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    auto_state *a = *state = malloc(sizeof *a);
    if (!a) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    *a = (auto_state){setup};
    return PERRON_OK;
}

static perron_status make_plan(auto_state *a, perron_error *error) {
    const perron_setup *setup = a->setup;
    perron_status status = auto_plan_make(setup->links, setup->settings.threads, &a->plan, error);
    if (status || (status = auto_slices_build(&a->plan, setup->team, &a->slices, error))) {
        return status;
    }
    size_t largest = 0;
    for (const auto_block *b = a->plan.blocks; b != a->plan.blocks + a->plan.block_count; b++) {
        size_t bytes = auto_block_bytes(b);
        largest = bytes > largest ? bytes : largest;
        a->helper_bytes = b->parts == 1 && bytes > a->helper_bytes ? bytes : a->helper_bytes;
    }
    a->workspace =
        perron_allocate(largest + (size_t)(setup->settings.threads - 1) * a->helper_bytes, 1);
    a->tallies = perron_allocate(a->plan.task_count, sizeof *a->tallies);
    a->planned = a->workspace && a->tallies;
    return a->planned ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

/* Balancing needs to know what leaves each component, at the cost of a visit to the links between
 * them. That pays if they are few, or if α is high. */
static bool worth_balancing(const auto_plan *plan, double alpha) {
    return alpha > 0.95 || plan->links->count - plan->inner_links <= plan->links->count / 16;
}

static perron_status find_leaving(auto_state *a, double *lost, perron_error *error) {
    const auto_plan *plan = &a->plan;
    const perron_links *links = plan->links;
    double *leaving = a->leaving = perron_allocate_zeroed(links->nodes, sizeof *leaving);
    if (!leaving) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    memset(lost, 0, links->nodes * sizeof *lost);
    for (uint32_t i = 0; i < links->nodes; i++) {
        if (auto_inner_degree(plan, i) == auto_in_degree(plan, i)) {
            continue;
        }
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            perron_sum sum = {leaving[j], lost[j]};
            perron_sum_add(&sum, auto_is_inner(plan, j, i) ? 0 : perron_link_weight(links, k));
            leaving[j] = sum.high;
            lost[j] = sum.low;
        }
    }
    for (uint32_t j = 0; j < links->nodes; j++) {
        leaving[j] = (leaving[j] + lost[j]) * links->share[j];
    }
    return PERRON_OK;
}

static perron_status set_up(auto_state *a, const perron_equation *equation, perron_error *error) {
    perron_status status = a->planned ? PERRON_OK : make_plan(a, error);
    if (!status && !a->leaving && a->plan.block_count > 0 &&
        a->plan.inner_links < a->plan.links->count && worth_balancing(&a->plan, equation->alpha)) {
        status = find_leaving(a, equation->scratch, error);
    }
    if (status) {
        clear(a);
    }
    return status;
}

typedef struct stage {
    const auto_state *a;
    const auto_round *round;
    uint32_t first_task;
} stage;

static void run_task(void *context, size_t index, int member) {
    const stage *s = context;
    const auto_round round = *s->round;
    const auto_plan *plan = round.plan;
    size_t place = (size_t)(member ? member : s->a->setup->settings.threads) - 1;
    size_t task = s->first_task + index;
    auto_tally tally = {0};
    for (uint32_t k = plan->task_start[task]; k < plan->task_start[task + 1]; k++) {
        uint32_t item = plan->items[k];
        if (item >= AUTO_BLOCK) {
            auto_tally part = auto_solve_block(&round, &plan->blocks[item - AUTO_BLOCK],
                                               s->a->workspace + place * s->a->helper_bytes);
            tally = (auto_tally){tally.mass + part.mass, tally.residual + part.residual,
                                 tally.links + part.links};
            continue;
        }
        const uint32_t *members = plan->components.order + plan->components.start[item];
        uint32_t count = plan->components.start[item + 1] - plan->components.start[item];
        tally.mass +=
            count == 1 ? auto_solve_node(&round, *members) : auto_eliminate(&round, members, count);
    }
    s->a->tallies[task] = tally;
}

static perron_totals solve_left_out(const void *context, uint32_t begin, uint32_t end) {
    const auto_round round = *(const auto_round *)context;
    const uint32_t *level = round.plan->components.level;
    double mass = 0;
    for (uint32_t i = begin; i < end; i++) {
        if (level[i] == PERRON_LEFT_OUT) {
            mass += round.y[i] = auto_inflow(&round, i);
        }
    }
    return (perron_totals){{mass}};
}

static auto_tally run_round(const auto_state *a, auto_round round) {
    const auto_plan *plan = &a->plan;
    const perron_equation *equation = round.equation;
    perron_multiply(equation, 0, NULL, round.z);
    auto_tally total = {0};
    for (uint32_t s = 0; s < plan->stage_count; s++) {
        uint32_t first = plan->stage_start[s];
        uint32_t end = plan->stage_start[s + 1];
        round.mass = fmax(1, total.mass);
        perron_team_run(equation->team, end - first, run_task, &(stage){a, &round, first});
        for (const auto_tally *t = a->tallies + first; t < a->tallies + end; t++) {
            total = (auto_tally){total.mass + t->mass, total.residual + t->residual,
                                 total.links + t->links};
        }
    }
    uint32_t nodes = plan->links->nodes;
    if (plan->components.level && plan->components.start[plan->components.count] < nodes) {
        total.mass +=
            perron_team_loop(equation->team, nodes, 2ULL * nodes, solve_left_out, &round).sum[0];
    }
    return total;
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    auto_state *a = state;
    if (auto_looks_solved(equation, y, perron_monitor_target(monitor)) &&
        perron_monitor_try(monitor, y)) {
        return PERRON_OK;
    }
    double began = perron_seconds();
    perron_status status = set_up(a, equation, error);
    if (status) {
        return status;
    }
    perron_monitor_count_setup(monitor, perron_seconds() - began);

    auto_round round = {.plan = &a->plan,
                        .slices = &a->slices,
                        .equation = equation,
                        .monitor = monitor,
                        .y = y,
                        .z = equation->scratch,
                        .balanced = worth_balancing(&a->plan, equation->alpha),
                        .leaving = a->leaving};
    for (;;) {
        round.tolerance = perron_monitor_target(monitor);
        round.max_sweeps = perron_monitor_passes_left(monitor);
        auto_tally tally = run_round(a, round);
        double passes = 1 + tally.links / fmax(1, (double)equation->links->count);
        if (!perron_monitor_next(monitor, y, 0, passes)) {
            return PERRON_OK;
        }
    }
}

static void destroy(void *state) {
    clear(state);
    free(state);
}

const perron_method perron_auto_method = {
    .name = "auto",
    .summary = "components, accelerated sweeps and threads: the fastest on most graphs",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES,
    .analyse = analyse,
    .run = run,
    .destroy = destroy,
};
