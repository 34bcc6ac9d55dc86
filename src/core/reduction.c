/* While the chain is large, each round takes out states that have few links and none among them,
 * and builds a graph of the rest. What is left at the end is reduced as a dense matrix. */
#include "core/reduction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/edge_list.h"
#include "perron/method.h"

enum {
    SMALL = 200,        /* not worth another round */
    DENSE_LIMIT = 3000, /* a few seconds */
    MAX_ROUNDS = 200,
};

#define TAKEN_OUT UINT32_MAX

/* No chance falls below this, so that underflow cannot cut the chain in two. */
#define LEAST_CHANCE 1e-290

typedef struct layer {
    const perron_links *links;
    perron_graph *graph; /* owns the links, but for the first layer's */
    double *escape;
    uint32_t *number; /* each state's in the next layer, or TAKEN_OUT */
    double *x;
} layer;

void perron_find_escapes(const perron_links *chain, double *escape) {
    memset(escape, 0, chain->nodes * sizeof *escape);
    for (uint32_t i = 0; i < chain->nodes; i++) {
        for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
            escape[chain->source[k]] += chain->source[k] == i ? 0 : perron_link_weight(chain, k);
        }
    }
    for (uint32_t j = 0; j < chain->nodes; j++) {
        escape[j] = fmax(escape[j] * chain->share[j], LEAST_CHANCE);
    }
}

/* The chance of link k, given that the surfer leaves its source. Self-loops drop out this way, and
 * the unknown becomes the flow x · escape. */
static double chance(const layer *l, uint64_t k) {
    uint32_t j = l->links->source[k];
    return fmax(perron_link_weight(l->links, k) * l->links->share[j] / l->escape[j], LEAST_CHANCE);
}

/* a[i·n + j] is the chance of a step from j to i. */
static void reduce_matrix(double *a, size_t n, double *x) {
    for (size_t k = n - 1; k > 0; k--) {
        double leaving = LEAST_CHANCE;
        for (size_t i = 0; i < k; i++) {
            leaving += a[i * n + k];
        }
        a[k * n + k] = leaving;
        for (size_t i = 0; i < k; i++) {
            double onward = a[i * n + k] / leaving;
            for (size_t j = 0; j < (onward > 0 ? k : 0); j++) {
                a[i * n + j] += onward * a[k * n + j];
            }
        }
    }
    x[0] = 1;
    for (size_t k = 1; k < n; k++) {
        double entering = 0;
        for (size_t j = 0; j < k; j++) {
            entering += a[k * n + j] * x[j];
        }
        /* Scaling as it goes keeps scores that differ by more than 1e308 from overflowing. */
        double total = entering + a[k * n + k];
        for (size_t j = 0; j < k; j++) {
            x[j] *= a[k * n + k] / total;
        }
        x[k] = entering / total;
    }
}

static perron_status reduce_densely(const perron_links *links, double *x, perron_error *error) {
    size_t n = links->nodes;
    if (n > DENSE_LIMIT) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "state reduction makes too many links");
    }
    double *a = perron_allocate_zeroed(n * n, sizeof *a);
    if (!a) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (size_t i = 0; i < n; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            a[i * n + j] = perron_link_weight(links, k) * links->share[j];
        }
    }
    reduce_matrix(a, n, x);
    free(a);
    return PERRON_OK;
}

/* Takes out states of no more than average in-degree that are not neighbours, and numbers the rest.
 * Returns how many those are. */
static uint32_t choose(const layer *l) {
    enum {
        FREE,
        KEPT
    };
    const perron_links *links = l->links;
    for (uint32_t i = 0; i < links->nodes; i++) {
        const uint32_t *row = links->source + links->start[i];
        uint64_t length = links->start[i + 1] - links->start[i];
        bool out = l->number[i] == FREE && length <= links->count / links->nodes + 1;
        for (uint64_t k = 0; out && k < length; k++) {
            out = l->number[row[k]] != TAKEN_OUT;
        }
        for (uint64_t k = 0; out && k < length; k++) {
            l->number[row[k]] = KEPT;
        }
        l->number[i] = out ? TAKEN_OUT : KEPT;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->nodes; i++) {
        l->number[i] = l->number[i] == TAKEN_OUT ? TAKEN_OUT : kept++;
    }
    return kept;
}

/* Lists the links among the kept states, direct or by way of one that is taken out. */
static void list_detours(const layer *l, uint64_t most, perron_edge_list *list) {
    const perron_links *links = l->links;
    for (uint32_t i = 0; i < links->nodes && list->count <= most; i++) {
        uint32_t target = l->number[i];
        for (uint64_t k = links->start[i]; target != TAKEN_OUT && k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            if (l->number[j] != TAKEN_OUT) {
                perron_edge_list_weigh(list, l->number[j], target, j == i ? 0 : chance(l, k));
                continue;
            }
            for (uint64_t m = links->start[j]; m < links->start[j + 1]; m++) {
                double both =
                    links->source[m] == j ? 0 : fmax(chance(l, m) * chance(l, k), LEAST_CHANCE);
                perron_edge_list_weigh(list, l->number[links->source[m]], target, both);
            }
        }
    }
}

/* Makes the next layer, unless that would take more than the `budget` of links. */
static perron_status shrink(layer *l, layer *next, uint64_t *budget, perron_error *error) {
    l->escape = perron_allocate(l->links->nodes, sizeof *l->escape);
    l->number = perron_allocate_zeroed(l->links->nodes, sizeof *l->number);
    if (!l->escape || !l->number) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_find_escapes(l->links, l->escape);
    uint32_t kept = choose(l);
    perron_edge_list list = {&(const perron_graph_options){.threads = 1}};
    list_detours(l, *budget / 2, &list);
    perron_status status = PERRON_OK;
    if (list.failed || list.count <= *budget / 2) {
        *budget -= list.count;
        status = perron_edge_list_graph(&list, kept, NULL, &next->graph, error);
    }
    perron_edge_list_clear(&list);
    if (next->graph) {
        next->links = perron_graph_links(next->graph);
        next->x = perron_allocate(kept, sizeof *next->x);
        status = next->x ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    }
    return status;
}

/* Finds a layer's scores from those of the next, which are its flows. */
static void expand(const layer *l, const double *flow) {
    const perron_links *links = l->links;
    double largest = 0;
    for (uint32_t i = 0; i < links->nodes; i++) {
        perron_sum own = {l->number[i] == TAKEN_OUT ? 0 : flow[l->number[i]], 0};
        for (uint64_t k = links->start[i]; l->number[i] == TAKEN_OUT && k < links->start[i + 1];
             k++) {
            uint32_t j = links->source[k];
            perron_sum_add(&own, j == i ? 0 : chance(l, k) * flow[l->number[j]]);
        }
        l->x[i] = perron_sum_value(own) / l->escape[i];
        largest = fmax(largest, l->x[i]);
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        l->x[i] /= largest;
    }
}

static bool worth_a_round(const perron_links *links) {
    return links->nodes > SMALL && links->count < (uint64_t)links->nodes * links->nodes / 100;
}

perron_status perron_reduce_states(const perron_links *chain, double *x, perron_error *error) {
    layer layers[MAX_ROUNDS + 2] = {{.links = chain, .x = x}};
    /* Enough to finish a small mesh, or a chain or a tree of any size. */
    uint64_t budget = 20 * 1000 * 1000 + 16ULL * chain->nodes;
    perron_status status = PERRON_OK;
    layer *last = layers;
    while (last < layers + MAX_ROUNDS && worth_a_round(last->links) &&
           !(status = shrink(last, last + 1, &budget, error)) && last[1].links) {
        last++;
    }
    status = status ? status : reduce_densely(last->links, last->x, error);
    for (layer *l = last; !status && l > layers; l--) {
        expand(l - 1, l->x);
    }
    for (layer *l = layers; l <= last + 1; l++) {
        perron_graph_free(l->graph);
        free(l->escape);
        free(l->number);
        free(l == layers ? NULL : l->x);
    }
    return status;
}
