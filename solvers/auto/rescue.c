#include "solvers/auto/rescue.h"

#include <math.h>
#include <stdlib.h>

#include "core/aggregation.h"
#include "core/edge_list.h"
#include "core/reduction.h"

#define SAFE_ALPHA 0.999
#define MOST_LINKS 2000000
#define MOST_WORK 1e9 /* links, for aggregation */
#define SETTLED 1e-13
#define TRACE 1e-295 /* of a jump to every node, so that each state reaches all others */

bool auto_may_need_rescue(const perron_equation *equation) {
    return equation->alpha > SAFE_ALPHA &&
           equation->links->count + equation->links->nodes <= MOST_LINKS;
}

/* Node i is state i + 1, and every jump passes through state 0. So the stationary vector has
 * x = αPx + x(0)·v. */
static perron_status build_chain(const perron_equation *equation, perron_graph **chain,
                                 perron_error *error) {
    const perron_links *links = equation->links;
    double alpha = equation->alpha;
    perron_edge_list list = {&(const perron_graph_options){.threads = 1}};
    for (uint32_t i = 0; i < links->nodes; i++) {
        perron_edge_list_weigh(&list, 0, i + 1, fmax(perron_at(equation->teleport, i), TRACE));
        perron_edge_list_weigh(&list, i + 1, 0, links->share[i] > 0 ? 1 - alpha : 1);
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            perron_edge_list_weigh(&list, j + 1, i + 1,
                                   alpha * perron_link_weight(links, k) * links->share[j]);
        }
    }
    perron_status status = perron_edge_list_graph(&list, links->nodes + 1, NULL, chain, error);
    perron_edge_list_clear(&list);
    return status;
}

/* Fills x, at some scale. */
static perron_status find_stationary(const perron_links *links, perron_monitor *monitor, double *x,
                                     perron_error *error) {
    perron_reduction reduction = {0};
    perron_status status = perron_rates_among(links, NULL, links->nodes, reduction.chain, error);
    status = status ? status : perron_reduce(&reduction, error);
    double count = (double)links->count;
    perron_aggregation_cycle cycle = {
        .most_links = fmin(MOST_WORK, perron_monitor_passes_left(monitor) * count),
        .change = reduction.solved ? 0 : 1};
    while (!status && cycle.change > SETTLED && cycle.most_links > 0 &&
           !perron_monitor_interrupted(monitor)) {
        status = perron_aggregate(&reduction.chain[reduction.last], &cycle, error);
        cycle.most_links -= fmax(cycle.links, count);
    }
    if (!status) {
        perron_reduction_expand(&reduction);
        perron_rates_scores(reduction.chain, links, NULL, x);
    }
    perron_reduction_clear(&reduction);
    return status;
}

perron_status auto_rescue(const perron_equation *equation, perron_monitor *monitor, double *y,
                          perron_error *error) {
    perron_graph *chain = NULL;
    double *x = perron_allocate((size_t)equation->links->nodes + 1, sizeof *x);
    if (!x) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_status status = build_chain(equation, &chain, error);
    if (!status && !(status = find_stationary(perron_graph_links(chain), monitor, x, error))) {
        perron_multiply(equation, 1 / x[0], x + 1, y);
    }
    perron_graph_free(chain);
    free(x);
    return status;
}
