/* Without damping, I − P is singular and power iteration may cycle for ever. The answer is unique
 * just when the chain has one closed class, and it is zero outside that class.
 *
 * The class is solved by state reduction. Where that would fill it with links, it gets Gauss–Seidel
 * sweeps instead, which keep a little of each old value to rule out cycling. */
#include "core/undamped.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/chain.h"
#include "core/edge_list.h"
#include "core/monitor.h"
#include "core/reduction.h"

enum {
    CLASSES_NAMED = 4,
};

#define RELAXATION 0.9

typedef struct closed_class {
    const perron_links *links; /* the chain's */
    const uint32_t *members;
    size_t size;
} closed_class;

static closed_class class_of(const perron_chain *chain, uint32_t which) {
    const uint32_t *start = &chain->components.start[chain->closed[which]];
    return (closed_class){perron_graph_links(chain->graph), chain->components.order + start[0],
                          start[1] - start[0]};
}

static perron_status refuse(const perron_graph *graph, const perron_chain *chain,
                            perron_error *error) {
    char names[CLASSES_NAMED * 128] = "";
    int used = 0;
    for (uint32_t c = 0; c < chain->closed_count && c < CLASSES_NAMED; c++) {
        closed_class group = class_of(chain, c);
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

/* The class as a graph of its own, with its states in the order of `members`. */
static perron_status extract(closed_class group, perron_graph **graph, perron_error *error) {
    const perron_links *links = group.links;
    uint32_t *place = perron_allocate_zeroed(links->nodes, sizeof *place); /* from 1 */
    if (!place) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (uint32_t s = 0; s < group.size; s++) {
        place[group.members[s]] = s + 1;
    }
    perron_edge_list list = {&(const perron_graph_options){.threads = 1}};
    for (uint32_t s = 0; s < group.size; s++) {
        uint32_t i = group.members[s];
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t from = place[links->source[k]];
            perron_edge_list_weigh(&list, from - 1, s, from ? perron_link_weight(links, k) : 0);
        }
    }
    perron_status status = perron_edge_list_graph(&list, (uint32_t)group.size, NULL, graph, error);
    perron_edge_list_clear(&list);
    free(place);
    return status;
}

typedef struct answer {
    closed_class group;
    double *own; /* a score for each state of the class, */
    double *all; /* and for each of the chain */
} answer;

static bool report_iterate(const answer *a, perron_monitor *monitor, double residual) {
    bool wanted = perron_monitor_needs_iterate(monitor, residual, 1);
    for (size_t s = 0; wanted && s < a->group.size; s++) {
        a->all[a->group.members[s]] = a->own[s];
    }
    return perron_monitor_next(monitor, wanted ? a->all : NULL, residual, 1);
}

static perron_status sweep(const perron_links *links, const answer *a, perron_monitor *monitor,
                           perron_error *error) {
    double *x = a->own;
    double *z = perron_allocate(links->nodes, 2 * sizeof *z);
    if (!z) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    double *escape = z + links->nodes;
    perron_find_escapes(links, escape);
    for (uint32_t i = 0; i < links->nodes;
         i++) { /* by out-weight: the answer, if links are symmetric */
        z[i] = 1;
        x[i] = 1 / links->share[i];
    }
    double change = 0;
    double total = 0;
    do {
        change = total = 0;
        for (uint32_t i = 0; i < links->nodes; i++) {
            z[i] = 0; /* leaves out a self-loop */
            double step = perron_row_sum(links, i, z) / escape[i] - x[i];
            x[i] += RELAXATION * step;
            z[i] = x[i] * links->share[i];
            change += fabs(step);
            total += x[i];
        }
    } while (report_iterate(a, monitor, change / total));
    free(z);
    return PERRON_OK;
}

static perron_status solve_class(const answer *a, perron_monitor *monitor, perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status = extract(a->group, &graph, error);
    if (!status) {
        status = perron_reduce_states(perron_graph_links(graph), a->own, error);
        while (!status && report_iterate(a, monitor, 0)) {
        }
        if (status == PERRON_TOO_BIG) {
            monitor->report->method = "damped-gauss-seidel";
            status = sweep(perron_graph_links(graph), a, monitor, error);
        }
    }
    perron_graph_free(graph);
    return status;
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
    a.group = class_of(&chain, 0);
    a.own = perron_allocate(a.group.size, sizeof *a.own);
    a.all = perron_allocate_zeroed(a.group.links->nodes, sizeof *a.all);
    monitor->report->method = "gth-elimination";
    if (!a.own || !a.all) {
        status = PERRON_OUT_OF_MEMORY(error);
    } else if (perron_monitor_begin(monitor, start)) {
        status = solve_class(&a, monitor, error);
    }
done:
    free(a.own);
    free(a.all);
    perron_chain_clear(&chain);
    return status;
}
