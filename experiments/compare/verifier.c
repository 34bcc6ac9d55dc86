#include "experiments/compare/verifier.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "perron/method.h"

/* Kahan's sum. Of terms that are not negative, it is off by two roundings whatever their number. */
typedef struct wide_sum {
    long double value, excess;
} wide_sum;

static void add(wide_sum *sum, long double term) {
    long double wanted = term - sum->excess;
    long double value = sum->value + wanted;
    sum->excess = (value - sum->value) - wanted;
    sum->value = value;
}

long double perron_verifier_total(const perron_verifier *verifier, const long double *x) {
    wide_sum total = {0};
    for (uint32_t i = 0; i < verifier->links->nodes; i++) {
        add(&total, x[i]);
    }
    return total.value;
}

/* With no weights and no nodes listed, the distribution is uniform. */
static void distribute(const perron_verifier *verifier, const double *weights,
                       const uint32_t *listed, size_t count, long double *out) {
    uint32_t nodes = verifier->links->nodes;
    for (uint32_t i = 0; i < nodes; i++) {
        out[i] = weights ? weights[i] : count == 0;
    }
    for (size_t k = 0; k < count; k++) {
        out[listed[k]] = 1;
    }
    long double total = perron_verifier_total(verifier, out);
    for (uint32_t i = 0; i < nodes; i++) {
        out[i] /= total;
    }
}

static void sum_out_weights(const perron_verifier *verifier) {
    const perron_links *links = verifier->links;
    for (uint64_t k = 0; k < links->count; k++) {
        uint32_t j = links->source[k];
        wide_sum sum = {verifier->out_weight[j], verifier->work[j]};
        add(&sum, perron_link_weight(links, k));
        verifier->out_weight[j] = sum.value;
        verifier->work[j] = sum.excess;
    }
}

perron_status perron_verifier_init(perron_verifier *verifier, const perron_graph *graph,
                                   const perron_problem *problem, perron_error *error) {
    size_t n = perron_graph_nodes(graph);
    long double *room = perron_allocate_zeroed(4 * n, sizeof *room);
    *verifier = (perron_verifier){perron_graph_links(graph), problem->alpha, room};
    if (!room) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    verifier->dangling = room + n;
    verifier->out_weight = room + 2 * n;
    verifier->work = room + 3 * n;
    distribute(verifier, problem->teleport, problem->from, problem->from_count, verifier->teleport);
    if (problem->dangling || problem->dangling_uniform) {
        distribute(verifier, problem->dangling, NULL, 0, verifier->dangling);
    } else {
        verifier->dangling = verifier->teleport;
    }
    sum_out_weights(verifier);
    return PERRON_OK;
}

void perron_verifier_clear(perron_verifier *verifier) {
    free(verifier->teleport);
    *verifier = (perron_verifier){0};
}

/* A link's term is rounded in its out-weight (2), the division, the product, its row's sum (2),
 * adding the dangling share, α and adding the jump: 9 times. A dangling node's is rounded in dᵀx
 * (2), in u (3), and 4 times more. The terms add up to 1, and 12 leaves room for second order. */
long double perron_verifier_allowance(void) {
    return 12 * (LDBL_EPSILON / 2);
}

long double perron_verifier_residual(const perron_verifier *verifier, const long double *x,
                                     long double *r) {
    const perron_links *links = verifier->links;
    long double alpha = verifier->alpha;
    long double *sent = verifier->work;
    wide_sum stranded = {0};
    for (uint32_t j = 0; j < links->nodes; j++) {
        bool dangles = verifier->out_weight[j] == 0;
        sent[j] = dangles ? 0 : x[j] / verifier->out_weight[j];
        add(&stranded, dangles ? x[j] : 0);
    }
    wide_sum norm = {0};
    for (uint32_t i = 0; i < links->nodes; i++) {
        wide_sum inflow = {0};
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            add(&inflow, perron_link_weight(links, k) * sent[links->source[k]]);
        }
        r[i] = alpha * (inflow.value + stranded.value * verifier->dangling[i]) +
               (1 - alpha) * verifier->teleport[i] - x[i];
        add(&norm, fabsl(r[i]));
    }
    return norm.value;
}

void perron_verifier_look_ahead(const perron_verifier *verifier, long double *g) {
    const perron_links *links = verifier->links;
    long double *ahead = verifier->work;
    long double after_jump = 0;
    for (uint32_t i = 0; i < links->nodes; i++) {
        ahead[i] = 0;
        after_jump += verifier->dangling[i] * g[i];
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            ahead[links->source[k]] += perron_link_weight(links, k) * g[i];
        }
    }
    for (uint32_t j = 0; j < links->nodes; j++) {
        g[j] = verifier->out_weight[j] == 0 ? after_jump : ahead[j] / verifier->out_weight[j];
    }
}
