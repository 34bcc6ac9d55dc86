#include "core/aggregation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/gth.h"
#include "perron/method.h"

enum {
    SWEEPS = 6,      /* at each level, on the way down and again on the way up */
    SMALL = 200,     /* a chain that is solved outright */
    MAX_LEVELS = 32, /* each has at most half of the states of the one before */
};

#define RELAXATION 0.9 /* keeping a little of each old value rules out cycling */
#define NO_STATE UINT32_MAX

typedef struct level {
    perron_rates chain;
    uint32_t *group; /* each state's in the next level */
} level;

/* Books some passes over a chain, if the cycle can afford them. */
static bool spend(perron_aggregation_cycle *cycle, const perron_rates *chain, int passes) {
    double links = passes * (double)chain->count;
    bool affordable = cycle->links + links <= cycle->most_links;
    cycle->links += affordable ? links : 0;
    cycle->change = affordable ? cycle->change : 1;
    return affordable;
}

static void smooth(const perron_rates *chain, perron_aggregation_cycle *cycle) {
    for (int sweep = 0; sweep < SWEEPS && spend(cycle, chain, 1); sweep++) {
        for (uint32_t i = 0; i < chain->states; i++) {
            chain->z[i] = perron_vast_plus(
                perron_vast_times((perron_vast){RELAXATION}, perron_rates_balance(chain, i)),
                perron_vast_times((perron_vast){1 - RELAXATION}, chain->z[i]));
        }
    }
}

static perron_vast flow(const perron_rates *chain, uint64_t k) {
    return perron_vast_times(chain->rate[k], chain->z[chain->source[k]]);
}

typedef struct partner {
    perron_vast flow;
    uint32_t state;
} partner;

static void offer(partner *best, partner other) {
    if (perron_vast_less(best->flow, other.flow)) {
        *best = other;
    }
}

/* Follows `earlier` to the first state of i's group, and shortens the way. */
static uint32_t leader(uint32_t *earlier, uint32_t i) {
    while (earlier[i] != i) {
        earlier[i] = earlier[earlier[i]];
        i = earlier[i];
    }
    return i;
}

/* Joins each state to its partner, numbers the groups, and returns how many there are. */
static uint32_t find_groups(const perron_rates *chain, partner *best, uint32_t *group) {
    for (uint32_t i = 0; i < chain->states; i++) {
        group[i] = i;
        for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
            offer(&best[i], (partner){flow(chain, k), chain->source[k]});
            offer(&best[chain->source[k]], (partner){flow(chain, k), i});
        }
    }
    for (uint32_t i = 0; i < chain->states; i++) {
        uint32_t a = leader(group, i);
        uint32_t b = leader(group, best[i].state);
        group[a > b ? a : b] = a > b ? b : a;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < chain->states; i++) {
        group[i] = group[i] == i ? count++ : group[group[i]];
    }
    return count;
}

/* The groups' rates are the flows between them, so a z of all ones would change nothing. `lists`
 * has room for each group's first state, and each state's next. */
static perron_status link_groups(const level *fine, uint32_t groups, uint32_t *lists,
                                 perron_rates *coarse, perron_error *error) {
    const perron_rates *chain = &fine->chain;
    uint32_t *first = lists;
    uint32_t *next = lists + groups;
    memset(first, 0xff, groups * sizeof *first);
    for (uint32_t i = 0; i < chain->states; i++) {
        next[i] = first[fine->group[i]];
        first[fine->group[i]] = i;
    }
    perron_rates_builder builder = perron_rates_begin(groups);
    for (uint32_t g = 0; g < groups; g++) {
        for (uint32_t i = first[g]; i != NO_STATE; i = next[i]) {
            for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
                perron_rates_add(&builder, fine->group[chain->source[k]], flow(chain, k));
            }
        }
        perron_rates_end_row(&builder);
    }
    return perron_rates_finish(&builder, coarse, error);
}

static perron_status coarsen(level *fine, perron_rates *coarse, perron_error *error) {
    uint32_t states = fine->chain.states;
    partner *best = perron_allocate_zeroed(states, sizeof *best);
    uint32_t *lists = perron_allocate(states, 2 * sizeof *lists);
    fine->group = perron_allocate(states, sizeof *fine->group);
    perron_status status =
        best && lists && fine->group
            ? link_groups(fine, find_groups(&fine->chain, best, fine->group), lists, coarse, error)
            : PERRON_OUT_OF_MEMORY(error);
    free(best);
    free(lists);
    return status;
}

static void correct(const level *fine, const perron_rates *coarse) {
    for (uint32_t i = 0; i < fine->chain.states; i++) {
        fine->chain.z[i] = perron_vast_times(fine->chain.z[i], coarse->z[fine->group[i]]);
    }
}

static perron_status descend_and_return(const perron_rates *chain, perron_aggregation_cycle *cycle,
                                        perron_error *error) {
    level levels[MAX_LEVELS] = {{*chain}};
    level *at = levels;
    perron_status status = PERRON_OK;
    for (; !status && at->chain.states > SMALL; at++) {
        smooth(&at->chain, cycle);
        if (!spend(cycle, &at->chain, 2)) {
            break;
        }
        status = coarsen(at, &at[1].chain, error);
    }
    if (!status && at->chain.states <= SMALL) {
        status = perron_gth(&at->chain, error);
    }
    for (; at > levels; at--) {
        if (!status) {
            correct(at - 1, &at->chain);
            smooth(&at[-1].chain, cycle);
        }
        perron_rates_clear(&at->chain);
        free(at[-1].group);
    }
    return status;
}

/* Relative, because a tiny score that is still moving may be all that feeds a large part. */
static double change_since(const perron_rates *chain, const perron_vast *before) {
    perron_vast scale = perron_vast_over(chain->z[0], before[0]);
    double least = 1;
    double most = 1;
    for (uint32_t i = 0; i < chain->states; i++) {
        double ratio =
            perron_vast_value(perron_vast_over(chain->z[i], perron_vast_times(before[i], scale)));
        least = fmin(least, ratio);
        most = fmax(most, ratio);
    }
    return 1 - least / most;
}

perron_status perron_aggregate(const perron_rates *chain, perron_aggregation_cycle *cycle,
                               perron_error *error) {
    perron_vast *before = perron_allocate(chain->states, sizeof *before);
    if (!before) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    memcpy(before, chain->z, chain->states * sizeof *before);
    cycle->links = cycle->change = 0;
    perron_status status = descend_and_return(chain, cycle, error);
    cycle->change = fmax(cycle->change, change_since(chain, before));
    free(before);
    return status;
}
