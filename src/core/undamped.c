/* Without damping, I − P is singular and power iteration may cycle for ever. The answer is unique
 * just when the chain has one closed class, and it is zero outside that class.
 *
 * The class is solved by state reduction. Where that would fill it with links, multilevel
 * aggregation finishes the work. */
#include "core/undamped.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/aggregation.h"
#include "core/chain.h"
#include "core/monitor.h"
#include "core/reduction.h"

enum {
    CLASSES_NAMED = 4,
};

/* Scores have settled when a cycle changes them by this many times less than the tolerance, or by
 * no more than rounding does. */
#define SAFETY 100
#define NOISE 1e-13

static perron_status refuse(const perron_graph *graph, const perron_chain *chain,
                            perron_error *error) {
    char names[CLASSES_NAMED * 128] = "";
    int used = 0;
    for (uint32_t c = 0; c < chain->closed_count && c < CLASSES_NAMED; c++) {
        perron_closed_class group = perron_chain_class(chain, c);
        uint32_t first = group.members[0];
        for (size_t k = 1; k < group.size; k++) {
            first = group.members[k] < first ? group.members[k] : first;
        }
        perron_label_buffer label;
        used += snprintf(names + used, sizeof names - (size_t)used, "%s'%.120s'", c ? ", " : "",
                         perron_graph_label(graph, first, &label));
    }
    return PERRON_FAIL(error, PERRON_BAD_INPUT,
                       "at alpha = 1 there is no single answer: the graph has %u closed classes, "
                       "those of %s%s; use an alpha below 1",
                       chain->closed_count, names,
                       chain->closed_count > CLASSES_NAMED ? ", …" : "");
}

typedef struct answer {
    const perron_links *links; /* the chain's */
    perron_closed_class group;
    perron_reduction reduction;
    double *x; /* a score for each state of the whole chain */
} answer;

/* `change` is how far the method still moves the scores. The residual decides nothing until that
 * has settled. */
static bool report_iterate(const answer *a, perron_monitor *monitor, double change, double passes) {
    monitor->unsettled = change > fmax(monitor->control.tolerance / SAFETY, NOISE);
    double estimate = monitor->unsettled ? change * SAFETY : 0;
    bool wanted = perron_monitor_needs_iterate(monitor, estimate, passes);
    if (wanted) {
        perron_reduction_expand(&a->reduction);
        perron_rates_scores(a->reduction.chain, a->links, a->group.members, a->x);
    }
    return perron_monitor_next(monitor, wanted ? a->x : NULL, estimate, passes);
}

static perron_status aggregate(const answer *a, perron_monitor *monitor, perron_error *error) {
    double links = (double)a->links->count;
    for (;;) {
        perron_aggregation_cycle cycle = {.most_links =
                                              floor(perron_monitor_passes_left(monitor)) * links};
        perron_status status =
            perron_aggregate(&a->reduction.chain[a->reduction.last], &cycle, error);
        if (status || !report_iterate(a, monitor, cycle.change, fmax(cycle.links / links, 1))) {
            return status;
        }
    }
}

static perron_status solve_class(answer *a, perron_monitor *monitor, perron_error *error) {
    perron_status status =
        perron_rates_among(a->links, a->group.members, a->group.size, a->reduction.chain, error);
    if (status || (status = perron_reduce(&a->reduction, error))) {
        return status;
    }
    if (!a->reduction.solved) {
        monitor->report->method = "multilevel-aggregation";
        return aggregate(a, monitor, error);
    }
    while (report_iterate(a, monitor, 0, 1)) {
    }
    return PERRON_OK;
}

perron_status perron_solve_undamped(const perron_graph *graph, const double *start,
                                    perron_monitor *monitor, perron_error *error) {
    const perron_equation *equation = monitor->equation;
    perron_chain chain;
    answer a = {0};
    perron_status status = perron_chain_build(equation->links, equation->dangling, &chain, error);
    if (status || (chain.closed_count > 1 && (status = refuse(graph, &chain, error)))) {
        goto done;
    }
    a.links = perron_graph_links(chain.graph);
    a.group = perron_chain_class(&chain, 0);
    a.x = perron_allocate_zeroed(a.links->nodes, sizeof *a.x);
    monitor->unsettled = true;
    monitor->report->method = "gth-elimination";
    if (!a.x) {
        status = PERRON_OUT_OF_MEMORY(error);
    } else if (perron_monitor_begin(monitor, start)) {
        status = solve_class(&a, monitor, error);
    }
done:
    free(a.x);
    perron_reduction_clear(&a.reduction);
    perron_chain_clear(&chain);
    return status;
}
