#include "solvers/auto/route.h"

#include <stdlib.h>

#include "core/links.h"
#include "solvers/auto/halo.h"

perron_status auto_route_build(auto_route *route, const perron_setup *setup,
                               auto_character character, bool search, perron_error *error) {
    if (route->built) {
        return PERRON_OK;
    }
    int threads = setup->settings.threads;
    perron_status status = auto_plan_make(setup, character, search, &route->plan, error);
    if (status || (status = auto_slices_build(&route->plan, setup->team, &route->slices, error)) ||
        (status = auto_pack_halos(&route->plan, setup->team, &route->slices, error)) ||
        (status = auto_room_new(&route->plan, threads, &route->room, error))) {
        auto_route_clear(route);
        return status;
    }
    route->built = true;
    return PERRON_OK;
}

/* Adds the weights of the links into i from outside its component to their sources' sums. */
static void add_leaving(const auto_plan *plan, uint32_t i, double *sums, double *lost) {
    const perron_links links = *plan->links;
    for (uint64_t k = links.start[i]; k < links.start[i + 1]; k++) {
        uint32_t j = links.source[k];
        bool leaves = !auto_is_inner(plan, j, i);
        if (links.weight) {
            perron_sum sum = {sums[j], lost[j]};
            perron_sum_add(&sum, leaves ? links.weight[k] : 0);
            sums[j] = sum.high;
            lost[j] = sum.low;
        } else {
            sums[j] += leaves;
        }
    }
}

perron_status auto_route_find_leaving(auto_route *route, const perron_equation *equation,
                                      perron_error *error) {
    const auto_plan *plan = &route->plan;
    const perron_links *links = plan->links;
    if (route->leaving || plan->window_count == 0 || plan->inner_links == links->count) {
        return PERRON_OK;
    }
    double *leaving = route->leaving = perron_allocate_zeroed(links->nodes, sizeof *leaving);
    if (!leaving) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    double *lost = equation->scratch; /* to rounding, in the sums of weights */
    if (links->weight) {
        perron_multiply(equation, 0, NULL, lost);
    }
    for (uint32_t i = 0; i < links->nodes;) {
        uint32_t fed[PERRON_ROW_BATCH] = {0};
        uint32_t count = 0;
        for (uint32_t last = auto_lesser(i + PERRON_ROW_BATCH, links->nodes); i < last; i++) {
            fed[count] = i;
            count +=
                (links->share[i] > 0 ? auto_inner_degree(plan, i) : 0) < auto_in_degree(plan, i);
        }
        for (uint32_t r = 0; r < count; r++) {
            add_leaving(plan, fed[r], leaving, lost);
        }
    }
    if (links->weight) {
        perron_combine(equation, 1, leaving, 1, lost, leaving);
    }
    return PERRON_OK;
}

void auto_route_clear(auto_route *route) {
    auto_plan_clear(&route->plan);
    auto_slices_clear(&route->slices);
    auto_room_clear(&route->room);
    free(route->leaving);
    *route = (auto_route){0};
}
