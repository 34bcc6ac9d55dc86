/* While the chain is large, each round takes out states that have few links and none among them,
 * and builds a chain of the rest. What is left at the end is reduced as a dense matrix. */
#include "core/reduction.h"

#include <stdlib.h>

#include "core/gth.h"
#include "perron/method.h"

enum {
    SMALL = 200 /* not worth another round */
};

#define TAKEN_OUT UINT32_MAX

/* Takes out states of no more than average in-degree that are not neighbours, and numbers the rest.
 * State 0 stays. Returns how many do. */
static uint32_t choose(const perron_rates *chain, uint32_t *number) {
    enum {
        FREE,
        KEPT
    };
    number[0] = KEPT;
    for (uint32_t i = 0; i < chain->states; i++) {
        uint64_t first = chain->start[i];
        uint64_t end = chain->start[i + 1];
        bool out = number[i] == FREE && end - first <= chain->count / chain->states + 1;
        for (uint64_t k = first; out && k < end; k++) {
            out = number[chain->source[k]] != TAKEN_OUT;
        }
        for (uint64_t k = first; out && k < end; k++) {
            number[chain->source[k]] = KEPT;
        }
        number[i] = out ? TAKEN_OUT : KEPT;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chain->states; i++) {
        number[i] = number[i] == TAKEN_OUT ? TAKEN_OUT : kept++;
    }
    return kept;
}

/* The links among the kept states, direct or by way of one that is taken out, before they merge. */
static uint64_t count_detours(const perron_rates *chain, const uint32_t *number) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < chain->states; i++) {
        for (uint64_t k = chain->start[i]; number[i] != TAKEN_OUT && k < chain->start[i + 1]; k++) {
            uint32_t j = chain->source[k];
            count += number[j] == TAKEN_OUT ? chain->start[j + 1] - chain->start[j] : 1;
        }
    }
    return count;
}

static void add_detours(const perron_rates *chain, const uint32_t *number, uint32_t i,
                        perron_rates_builder *next) {
    for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
        uint32_t j = chain->source[k];
        if (number[j] != TAKEN_OUT) {
            perron_rates_add(next, number[j], chain->rate[k]);
            continue;
        }
        perron_vast onward = perron_vast_over(chain->rate[k], chain->leaving[j]);
        for (uint64_t m = chain->start[j]; m < chain->start[j + 1]; m++) {
            perron_rates_add(next, number[chain->source[m]],
                             perron_vast_times(chain->rate[m], onward));
        }
    }
    perron_rates_end_row(next);
}

/* Adds a smaller chain, unless that would take over half of the `budget` of links: that ends it. */
static perron_status shrink(perron_reduction *r, uint64_t *budget, perron_error *error) {
    const perron_rates *chain = &r->chain[r->last];
    uint32_t *number = r->number[r->last] = perron_allocate_zeroed(chain->states, sizeof *number);
    if (!number) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    uint32_t kept = choose(chain, number);
    uint64_t detours = count_detours(chain, number);
    if (detours > *budget / 2) {
        *budget = 0;
        return PERRON_OK;
    }
    *budget -= detours;
    perron_rates_builder next = perron_rates_begin(kept);
    for (uint32_t i = 0; i < chain->states; i++) {
        if (number[i] != TAKEN_OUT) {
            add_detours(chain, number, i, &next);
        }
    }
    return perron_rates_finish(&next, &r->chain[++r->last], error);
}

static bool worth_a_round(const perron_rates *chain) {
    return chain->states > SMALL && chain->count < (uint64_t)chain->states * chain->states / 100;
}

static void keep_first(perron_reduction *r, int count) {
    for (; r->last >= count; r->last--) {
        perron_rates_clear(&r->chain[r->last]);
        free(r->number[r->last]);
        r->number[r->last] = NULL;
    }
}

perron_status perron_reduce(perron_reduction *reduction, perron_error *error) {
    const perron_rates *chain = reduction->chain;
    /* Enough to finish a small mesh, or a chain or a tree of any size. */
    uint64_t budget = 20 * 1000 * 1000 + 16ULL * chain->states;
    int leanest = 0;
    while (budget && reduction->last < PERRON_MAX_REDUCTIONS &&
           worth_a_round(&chain[reduction->last])) {
        perron_status status = shrink(reduction, &budget, error);
        if (status) {
            return status;
        }
        leanest = chain[reduction->last].count <= chain[leanest].count ? reduction->last : leanest;
    }
    reduction->solved = chain[reduction->last].states <= PERRON_GTH_MAX_STATES;
    if (reduction->solved) {
        return perron_gth(&chain[reduction->last], error);
    }
    keep_first(reduction, leanest + 1);
    return PERRON_OK;
}

void perron_reduction_expand(const perron_reduction *reduction) {
    for (int level = reduction->last - 1; level >= 0; level--) {
        const perron_rates *chain = &reduction->chain[level];
        const uint32_t *number = reduction->number[level];
        for (uint32_t i = 0; i < chain->states; i++) {
            if (number[i] != TAKEN_OUT) {
                chain->z[i] = chain[1].z[number[i]];
            }
        }
        for (uint32_t i = 0; i < chain->states; i++) {
            if (number[i] == TAKEN_OUT) {
                chain->z[i] = perron_rates_balance(chain, i);
            }
        }
    }
}

void perron_reduction_clear(perron_reduction *reduction) {
    keep_first(reduction, 0);
    *reduction = (perron_reduction){0};
}
