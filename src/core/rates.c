#include "core/rates.h"

#include <stdlib.h>

#include "core/memory.h"

void perron_rates_clear(perron_rates *chain) {
    free(chain->start);
    free(chain->source);
    free(chain->rate);
    free(chain->leaving);
    free(chain->z);
    *chain = (perron_rates){0};
}

perron_vast perron_rates_balance(const perron_rates *chain, uint32_t i) {
    perron_vast_sum entering = {0};
    for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
        perron_vast_add(&entering, perron_vast_times(chain->rate[k], chain->z[chain->source[k]]));
    }
    return perron_vast_over(perron_vast_total(entering), chain->leaving[i]);
}

perron_rates_builder perron_rates_begin(uint32_t states) {
    perron_rates_builder b = {
        .chain = {.states = states,
                  .start = perron_allocate_zeroed((size_t)states + 1, sizeof(uint64_t)),
                  .leaving = perron_allocate(states, sizeof(perron_vast)),
                  .z = perron_allocate(states, sizeof(perron_vast))},
        .pending = perron_allocate_zeroed(states, sizeof(perron_vast_sum))};
    b.failed = !b.chain.start || !b.chain.leaving || !b.chain.z || !b.pending;
    return b;
}

static bool make_room(perron_rates_builder *b) {
    perron_rates *chain = &b->chain;
    size_t needed = chain->count + 1;
    chain->source =
        perron_grow_or_fail(chain->source, &b->room[0], needed, sizeof *chain->source, &b->failed);
    chain->rate =
        perron_grow_or_fail(chain->rate, &b->room[1], needed, sizeof *chain->rate, &b->failed);
    return !b->failed;
}

void perron_rates_add(perron_rates_builder *builder, uint32_t source, perron_vast rate) {
    if (builder->failed || source == builder->row || rate.digits == 0) {
        return;
    }
    if (builder->pending[source].digits.high == 0 && make_room(builder)) {
        builder->chain.source[builder->chain.count++] = source;
    }
    perron_vast_add(&builder->pending[source], rate);
}

void perron_rates_end_row(perron_rates_builder *builder) {
    const perron_rates *chain = &builder->chain;
    if (builder->failed) {
        return;
    }
    for (uint64_t k = chain->start[builder->row]; k < chain->count; k++) {
        chain->rate[k] = perron_vast_total(builder->pending[chain->source[k]]);
        builder->pending[chain->source[k]] = (perron_vast_sum){0};
    }
    chain->start[++builder->row] = chain->count;
}

perron_status perron_rates_finish(perron_rates_builder *builder, perron_rates *chain,
                                  perron_error *error) {
    *chain = builder->chain;
    for (uint64_t k = 0; !builder->failed && k < chain->count; k++) {
        perron_vast_add(&builder->pending[chain->source[k]], chain->rate[k]);
    }
    for (uint32_t j = 0; !builder->failed && j < chain->states; j++) {
        chain->leaving[j] = perron_vast_total(builder->pending[j]);
        chain->z[j] = (perron_vast){1};
    }
    free(builder->pending);
    return builder->failed ? PERRON_OUT_OF_MEMORY(error) : PERRON_OK;
}

static uint32_t member(const uint32_t *members, uint32_t state) {
    return members ? members[state] : state;
}

perron_status perron_rates_among(const perron_links *links, const uint32_t *members, uint32_t count,
                                 perron_rates *chain, perron_error *error) {
    *chain = (perron_rates){0};
    uint32_t *place = perron_allocate_zeroed(links->nodes, sizeof *place); /* from 1 */
    if (!place) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (uint32_t s = 0; s < count; s++) {
        place[member(members, s)] = s + 1;
    }
    perron_rates_builder builder = perron_rates_begin(count);
    for (uint32_t s = 0; s < count; s++) {
        uint32_t i = member(members, s);
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t from = place[links->source[k]];
            if (from) {
                perron_rates_add(&builder, from - 1,
                                 perron_vast_of(perron_link_weight(links, k), 0));
            }
        }
        perron_rates_end_row(&builder);
    }
    free(place);
    return perron_rates_finish(&builder, chain, error);
}

static perron_vast score(const perron_rates *chain, const perron_links *links,
                         const uint32_t *members, uint32_t state) {
    return perron_vast_over(chain->z[state],
                            perron_vast_of(links->share[member(members, state)], 0));
}

void perron_rates_scores(const perron_rates *chain, const perron_links *links,
                         const uint32_t *members, double *x) {
    perron_vast largest = {0};
    for (uint32_t s = 0; s < chain->states; s++) {
        perron_vast own = score(chain, links, members, s);
        largest = perron_vast_less(largest, own) ? own : largest;
    }
    for (uint32_t s = 0; s < chain->states; s++) {
        x[member(members, s)] =
            perron_vast_value(perron_vast_over(score(chain, links, members, s), largest));
    }
}
