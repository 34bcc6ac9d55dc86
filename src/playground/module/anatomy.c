/* The equation taken apart: its terms, its matrices, and the paths through it. */
#include <stdlib.h>

#include "core/operator.h"
#include "playground/flow.h"
#include "playground/module/module.h"

perron_status model_flows(model *m, const double *x) {
    const perron_equation *equation = &m->equation;
    double stuck = perron_spread(equation, x).dangling;
    for (uint32_t i = 0; i < equation->links->nodes; i++) {
        perron_node_flow flow = perron_flow_into(equation, x, stuck, i);
        put_numbers(m, &flow, sizeof flow / sizeof(double));
    }
    for (uint64_t k = 0; k < equation->links->count; k++) {
        perron_link_flow flow = perron_flow_along(equation, x, k);
        put_numbers(m, &flow, sizeof flow / sizeof(double));
    }
    return PERRON_OK;
}

/* A column of G is its product with a unit vector, and P with its dangling columns filled is G at
 * α = 1. */
perron_status model_matrices(model *m) {
    const perron_links *links = m->equation.links;
    perron_equation undamped = m->equation;
    undamped.alpha = 1;
    double *unit = new_vector(m);
    double *p = new_vector(m);
    double *g = new_vector(m);
    for (uint32_t j = 0; j < links->nodes; j++) {
        unit[j] = 1;
        perron_apply_google(&undamped, unit, p);
        perron_apply_google(&m->equation, unit, g);
        unit[j] = 0;
        for (uint32_t i = 0; i < links->nodes; i++) {
            PUT(m, perron_weight_between(links, j, i), p[i], g[i]);
        }
    }
    free(unit);
    free(p);
    free(g);
    return PERRON_OK;
}

/* Bellman and Ford's method, on products of chances: what a link brings from its source's best
 * chance is the chance of a path one link longer. */
perron_status model_paths(model *m, uint32_t from) {
    const perron_links *links = m->equation.links;
    double *best = new_vector(m);
    double *before = new_vector(m);
    best[from] = 1;
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t i = 0; i < links->nodes; i++) {
            for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
                double chance = perron_flow_along(&m->equation, best, k).brings;
                if (chance > best[i]) {
                    best[i] = chance;
                    before[i] = links->source[k];
                    improved = true;
                }
            }
        }
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        PUT(m, best[i], i == from || best[i] == 0 ? -1 : before[i]);
    }
    free(best);
    free(before);
    return PERRON_OK;
}
