/* The default method: Gauss–Seidel on (I − αP)y = v, with extrapolation, on threads.
 *
 * Rank flows only forward between strongly connected components, so each can be finished before
 * the next begins: single nodes at once, small ones by elimination, and the rest, the blocks, by
 * sweeps. Finding the components costs as much as ten sweeps or more. Where that would not pay,
 * the whole graph is one block.
 *
 * docs/architecture.md has a map of the files here, and their terms.
 *
 * The monitor counts a round as an iteration. One is nearly always enough. If two are not, and α is
 * very near 1, rescue.c takes over. */
#include <math.h>
#include <stdlib.h>

#include "core/links.h"
#include "core/machine.h"
#include "solvers/auto/probe.h"
#include "solvers/auto/rescue.h"
#include "solvers/auto/route.h"
#include "solvers/table.h"

enum {
    ROUNDS_BEFORE_RESCUE = 2,
    SWEEPS_BEFORE_RESCUE = 2000, /* in each */
};

typedef struct auto_state {
    const perron_setup *setup;
    auto_character character;
    double break_even;
    auto_route routes[2]; /* without the search and with it; each is built when first needed */
} auto_state;

/* The sweeps that a graph must need for a search to pay. The search runs on one thread, so it
 * weighs more the more threads can share a sweep. */
static double break_even(const perron_setup *setup, auto_character character) {
    const perron_links *links = setup->links;
    bool hardly_branches = perron_hardly_branches(links);
    /* In sweeps, as measured. */
    double cost = auto_search_misses_cache(links) ? 35 : hardly_branches ? 8 : 13;
    /* Components save about half of the sweeps. Where links stay near, each window's own
     * extrapolation has saved half of that. */
    double saved = hardly_branches ? 1 : character.stays_near ? 0.25 : 0.5;
    return cost / saved * fmax(1, fmin(setup->settings.threads, (double)links->count / 1e5) / 3);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    auto_state *a = *state = malloc(sizeof *a);
    if (!a) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    *a = (auto_state){setup}; /* a tiny graph is always searched, and so solved by elimination */
    if (setup->links->nodes > AUTO_DENSE_LIMIT) {
        a->character = auto_probe(setup->links);
        a->break_even = break_even(setup, a->character);
    }
    return PERRON_OK;
}

/* On a graph that mixes slowly, a sweep with extrapolation gains about as much as a step of
 * Chebyshev iteration on the Jacobi matrix, whose eigenvalues lie within α. */
static double expected_sweeps(double alpha, double target) {
    return log(fmin(target, 1)) / log(alpha / (1 + sqrt(1 - alpha * alpha)));
}

/* Teleport vectors tend to come in numbers, and to reach few components. The choice depends on the
 * problem alone, so reuse gives the bits of a fresh solve. */
static bool worth_a_search(const auto_state *a, const perron_equation *equation, double target) {
    return a->character.flow == AUTO_BOTH_WAYS && !a->character.mixes_fast &&
           (equation->teleport.values || expected_sweeps(equation->alpha, target) >= a->break_even);
}

/* Balancing (see block.c) costs a visit to the links that leave blocks. It pays if they are few, or
 * if the total mass is what converges last. */
static bool worth_balancing(const auto_state *a, const auto_plan *plan, double alpha) {
    return a->character.mixes_fast || alpha >= AUTO_HIGH_ALPHA ||
           plan->links->count - plan->inner_links <= plan->links->count / 16;
}

/* False when the run is over. */
static bool next_round(auto_round round, const auto_room *room, double max_sweeps) {
    round.tolerance = perron_monitor_target(round.monitor);
    round.max_sweeps = fmin(max_sweeps, perron_monitor_passes_left(round.monitor));
    return perron_monitor_next(round.monitor, round.y, 0, auto_run_round(round, room));
}

static perron_status run_rounds(auto_round round, const auto_room *room, perron_error *error) {
    perron_status status = PERRON_OK;
    if (auto_may_need_rescue(round.equation)) {
        for (int tries = 0; tries < ROUNDS_BEFORE_RESCUE; tries++) {
            if (!next_round(round, room, SWEEPS_BEFORE_RESCUE)) {
                return PERRON_OK;
            }
        }
        status = auto_rescue(round.equation, round.monitor, round.y, error);
    }
    while (!status && next_round(round, room, INFINITY)) {
    }
    return status;
}

static perron_status run(void *state, const perron_equation *equation, double *y,
                         perron_monitor *monitor, perron_error *error) {
    auto_state *a = state;
    double target = perron_monitor_target(monitor);
    if (auto_looks_solved(equation, y, target) && perron_monitor_try(monitor, y)) {
        return PERRON_OK;
    }
    double began = perron_seconds();
    bool search = worth_a_search(a, equation, target);
    auto_route *route = &a->routes[search];
    perron_status status = auto_route_build(route, a->setup, a->character, search, error);
    bool balanced = !status && worth_balancing(a, &route->plan, equation->alpha);
    if (status || (balanced && (status = auto_route_find_leaving(route, equation, error)))) {
        return status;
    }
    perron_monitor_count_setup(monitor, perron_seconds() - began);

    auto_round round = {.plan = &route->plan,
                        .slices = &route->slices,
                        .equation = equation,
                        .monitor = monitor,
                        .y = y,
                        .z = equation->scratch,
                        .balanced = balanced,
                        .leaving = route->leaving};
    return run_rounds(round, &route->room, error);
}

static void destroy(void *state) {
    auto_state *a = state;
    auto_route_clear(&a->routes[false]);
    auto_route_clear(&a->routes[true]);
    free(a);
}

const perron_method perron_auto_method = {
    .name = "auto",
    .summary = "components, accelerated sweeps and threads: the fastest on most graphs",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES | PERRON_SIDE_BY_SIDE,
    .analyse = analyse,
    .run = run,
    .destroy = destroy,
};
