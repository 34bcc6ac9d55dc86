#include "playground/flow.h"

perron_link_flow perron_flow_along(const perron_equation *equation, const double *x, uint64_t k) {
    const perron_links *links = equation->links;
    uint32_t j = links->source[k];
    double chance = perron_link_weight(links, k) * links->share[j];
    return (perron_link_flow){chance, equation->alpha * chance * x[j]};
}

perron_node_flow perron_flow_into(const perron_equation *equation, const double *x, double stuck,
                                  uint32_t node) {
    perron_sum links = {0};
    for (uint64_t k = equation->links->start[node]; k < equation->links->start[node + 1]; k++) {
        perron_sum_add(&links, perron_flow_along(equation, x, k).brings);
    }
    double u = perron_at(equation->dangling, node);
    double v = perron_at(equation->teleport, node);
    return (perron_node_flow){.before = x[node],
                              .stuck = stuck,
                              .u = u,
                              .v = v,
                              .links = perron_sum_value(links),
                              .dangling = equation->alpha * stuck * u,
                              .jump = (1 - equation->alpha) * v};
}
