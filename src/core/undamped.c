/* Without damping, I − P is singular and power iteration may cycle for ever. The answer is unique
 * just when the chain has one closed class, and it is zero outside that class.
 *
 * A small class is solved by the elimination of Grassmann, Taksar and Heyman, which never subtracts
 * and so stays accurate however weakly the class hangs together. A large one gets Gauss–Seidel
 * sweeps that keep a little of each old value, which rules out cycling. */
#include "core/undamped.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/chain.h"
#include "core/monitor.h"

enum {
    ELIMINATION_LIMIT = 2000,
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

/* a[i·n + j] is the chance of a step from j to i. Takes out each state from the last, sending what
 * entered it on to where it would have gone, then finds the scores from the first. */
static void reduce_states(double *a, size_t n, double *scores) {
    for (size_t k = n - 1; k > 0; k--) {
        double leaving = 0;
        for (size_t i = 0; i < k; i++) {
            leaving += a[i * n + k];
        }
        a[k * n + k] = leaving;
        for (size_t i = 0; i < k; i++) {
            double onward = a[i * n + k] / leaving;
            for (size_t j = 0; onward > 0 && j < k; j++) {
                a[i * n + j] += onward * a[k * n + j];
            }
        }
    }
    scores[0] = 1;
    for (size_t k = 1; k < n; k++) {
        double entering = 0;
        for (size_t j = 0; j < k; j++) {
            entering += a[k * n + j] * scores[j];
        }
        /* Scaling as it goes keeps scores that differ by more than 1e308 from overflowing. */
        double total = entering + a[k * n + k];
        for (size_t j = 0; j < k; j++) {
            scores[j] *= a[k * n + k] / total;
        }
        scores[k] = entering / total;
    }
}

static perron_status eliminate(closed_class group, double *x, perron_monitor *monitor,
                               perron_error *error) {
    const perron_links *links = group.links;
    size_t n = group.size;
    double *a = perron_allocate_zeroed(n * n + n, sizeof *a);
    uint32_t *place = perron_allocate_zeroed(links->nodes, sizeof *place); /* from 1 */
    perron_status status = a && place ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    if (!status) {
        for (uint32_t i = 0; i < n; i++) {
            place[group.members[i]] = i + 1;
        }
        for (size_t i = 0; i < n; i++) {
            uint32_t node = group.members[i];
            for (uint64_t k = links->start[node]; k < links->start[node + 1]; k++) {
                uint32_t j = links->source[k];
                if (place[j]) {
                    a[i * n + place[j] - 1] = perron_link_weight(links, k) * links->share[j];
                }
            }
        }
        reduce_states(a, n, a + n * n);
        for (size_t i = 0; i < n; i++) {
            x[group.members[i]] = a[n * n + i];
        }
        while (perron_monitor_next(monitor, x, 0, 1)) {
        }
    }
    free(a);
    free(place);
    return status;
}

static perron_status sweep(closed_class group, double *x, perron_monitor *monitor,
                           perron_error *error) {
    const perron_links *links = group.links;
    double *z = perron_allocate_zeroed(links->nodes, sizeof *z);
    if (!z) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (size_t k = 0; k < group.size;
         k++) { /* by out-weight: the answer, if links are symmetric */
        z[group.members[k]] = 1;
        x[group.members[k]] = 1 / links->share[group.members[k]];
    }
    double change = 0;
    double total = 0;
    do {
        change = total = 0;
        for (size_t k = 0; k < group.size; k++) {
            uint32_t i = group.members[k];
            double step = perron_row_sum(links, i, z) - x[i];
            x[i] += RELAXATION * step;
            z[i] = x[i] * links->share[i];
            change += fabs(step);
            total += x[i];
        }
    } while (perron_monitor_next(monitor, x, change / total, 1));
    free(z);
    return PERRON_OK;
}

perron_status perron_solve_undamped(const perron_graph *graph, const double *start,
                                    perron_monitor *monitor, perron_error *error) {
    const perron_equation *equation = monitor->equation;
    perron_chain chain;
    double *x = NULL;
    perron_status status = perron_chain_build(equation->links, equation->dangling, &chain, error);
    if (status || (chain.closed_count > 1 && (status = refuse(graph, &chain, error)))) {
        goto done;
    }
    closed_class group = class_of(&chain, 0);
    bool small = group.size <= ELIMINATION_LIMIT;
    monitor->report->method = small ? "gth-elimination" : "damped-gauss-seidel";
    x = perron_allocate_zeroed(group.links->nodes, sizeof *x);
    if (!x) {
        status = PERRON_OUT_OF_MEMORY(error);
    } else if (perron_monitor_begin(monitor, start)) {
        status = small ? eliminate(group, x, monitor, error) : sweep(group, x, monitor, error);
    }
done:
    free(x);
    perron_chain_clear(&chain);
    return status;
}
