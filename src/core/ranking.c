#include "core/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "core/order.h"
#include "perron/method.h"

static int by_score(const void *left, const void *right) {
    const perron_place *a = left;
    const perron_place *b = right;
    return PERRON_ORDER(b->score, a->score);
}

static int by_node(const void *left, const void *right) {
    const perron_place *a = left;
    const perron_place *b = right;
    return PERRON_ORDER(a->node, b->node);
}

/* The k-th greatest score, from a heap of the k greatest so far with the least on top. */
static double kth_greatest(const double *scores, uint32_t nodes, size_t k, double *heap) {
    for (size_t at = 0; at < k; at++) {
        heap[at] = -INFINITY;
    }
    for (uint32_t i = 0; i < nodes; i++) {
        if (scores[i] <= heap[0]) {
            continue;
        }
        size_t at = 0;
        for (size_t child = 1; child < k; at = child, child = 2 * at + 1) {
            child += child + 1 < k && heap[child + 1] < heap[child];
            if (heap[child] >= scores[i]) {
                break;
            }
            heap[at] = heap[child];
        }
        heap[at] = scores[i];
    }
    return heap[0];
}

/* Lists the nodes that reach or tie with `last`, the score in the last of the `top` places, and
 * then one entry for the best score below them. Of the many that may equal it, as zeros do, only
 * the first `top` can be placed, and one more shows that they tie. */
static perron_place *shortlist(const double *scores, uint32_t nodes, uint32_t top, double last,
                               uint32_t *count) {
    double cut = perron_least_tied_with(last);
    size_t length = top < nodes ? (size_t)top + 1 : 0;
    for (uint32_t i = 0; i < nodes; i++) {
        length += scores[i] >= cut && scores[i] != last;
    }
    perron_place *places = perron_allocate(length + 1, sizeof *places);
    if (!places) {
        return NULL;
    }
    *count = 0;
    double runner_up = -INFINITY;
    for (uint32_t i = 0, equal = 0; i < nodes; i++) {
        if (scores[i] < cut) {
            runner_up = scores[i] > runner_up ? scores[i] : runner_up;
        } else if (scores[i] != last || equal++ <= top) {
            places[(*count)++] = (perron_place){.node = i, .score = scores[i]};
        }
    }
    places[*count] = (perron_place){.score = runner_up};
    return places;
}

/* Most lists of tied nodes are in order already, and some are a million long. */
static void sort(perron_place *places, size_t count, int (*compare)(const void *, const void *)) {
    for (size_t k = 1; k < count; k++) {
        if (compare(&places[k - 1], &places[k]) > 0) {
            qsort(places, count, sizeof *places, compare);
            return;
        }
    }
}

perron_place *perron_shortlist(const double *scores, uint32_t nodes, uint32_t top,
                               uint32_t *count) {
    double last = -1; /* below all scores */
    if (top < nodes) {
        double *heap = perron_allocate(top, sizeof *heap);
        if (!heap) {
            return NULL;
        }
        last = kth_greatest(scores, nodes, top, heap);
        free(heap);
    }
    perron_place *places = shortlist(scores, nodes, top, last, count);
    if (places) {
        sort(places, *count, by_score);
    }
    return places;
}

/* The errors of two scores add up to the bound at most, so a wider gap cannot close. A tie in last
 * place has no gap below it, and must stand clear of 0 instead: else a uniform guess would prove
 * every position. */
bool perron_group_is_proven(perron_group group, double error_bound) {
    return group.least - (group.size > 1 ? fmax(group.below, 0) : group.below) > error_bound;
}

void perron_share_rank(perron_place *places, uint32_t count, uint32_t rank) {
    sort(places, count, by_node);
    for (uint32_t k = 0; k < count; k++) {
        places[k].rank = rank;
    }
}

static void form_groups(perron_ranking *ranking, uint32_t listed, double error_bound) {
    perron_place *places = ranking->places;
    for (uint32_t first = 0, end = 1; first < ranking->count; first = end++) {
        while (end < listed && places[end].score >= perron_least_tied_with(places[first].score)) {
            end++;
        }
        perron_group group = {end - first, places[end - 1].score, places[end].score};
        if (ranking->proven == first && perron_group_is_proven(group, error_bound)) {
            ranking->proven = end < ranking->count ? end : ranking->count;
        }
        perron_share_rank(places + first, end - first, first + 1);
    }
}

static bool rank_by_in_degree(const perron_graph *graph, perron_ranking *ranking) {
    const uint64_t *start = perron_graph_links(graph)->start;
    uint32_t nodes = perron_graph_nodes(graph);
    uint64_t most = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        most = start[i + 1] - start[i] > most ? start[i + 1] - start[i] : most;
    }
    uint32_t *at_least = perron_allocate_zeroed(most + 2, sizeof *at_least);
    if (!at_least) {
        return false;
    }
    for (uint32_t i = 0; i < nodes; i++) {
        at_least[start[i + 1] - start[i]]++;
    }
    for (uint64_t degree = most; degree > 0; degree--) {
        at_least[degree - 1] += at_least[degree];
    }
    for (perron_place *p = ranking->places; p < ranking->places + ranking->count; p++) {
        p->in_degree_rank = 1 + at_least[perron_graph_in_degree(graph, p->node) + 1];
    }
    free(at_least);
    return true;
}

perron_status perron_rank(const perron_graph *graph, const double *scores, double error_bound,
                          uint32_t top, perron_ranking *ranking, perron_error *error) {
    uint32_t nodes = perron_graph_nodes(graph);
    *ranking = (perron_ranking){0};
    for (uint32_t i = 0; i < nodes; i++) {
        if (!(scores[i] >= 0)) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "cannot rank the score %g", scores[i]);
        }
    }
    if (top == 0) {
        return PERRON_OK;
    }
    uint32_t listed = 0;
    ranking->places = perron_shortlist(scores, nodes, top, &listed);
    if (ranking->places) {
        ranking->count = top < listed ? top : listed;
        form_groups(ranking, listed, error_bound);
    }
    if (!ranking->places || !rank_by_in_degree(graph, ranking)) {
        perron_ranking_clear(ranking);
        return PERRON_OUT_OF_MEMORY(error);
    }
    return PERRON_OK;
}

void perron_ranking_clear(perron_ranking *ranking) {
    free(ranking->places);
    *ranking = (perron_ranking){0};
}
