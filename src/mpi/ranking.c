/* Each rank sorts its own candidates. In each round all offer their next few scores, and all form
 * the same groups of ties from them, as far as no score that is still held back could join one. A
 * group too large for a round is only counted. */
#include "mpi/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "core/order.h"
#include "core/ranking.h"
#include "mpi/world.h"

enum {
    ROUND_ITEMS = 1 << 14,
    LEAST_PIECE = 64,
};

typedef struct grouping {
    mpi_ranking *ranking;
    uint32_t candidates; /* own places, of which ranking->count have their ranks */
    uint32_t top;
    double error_bound;
} grouping;

uint32_t ranking_piece(void) {
    return ROUND_ITEMS / world_size() + LEAST_PIECE;
}

/* The score that many places on, or −∞. */
static double next_score(const grouping *job, uint32_t ahead) {
    uint64_t at = (uint64_t)job->ranking->count + ahead;
    return at <= job->candidates ? job->ranking->places[at].score : -INFINITY;
}

static uint32_t own_members(const grouping *job, double leader) {
    uint32_t count = 0;
    while (next_score(job, count) >= perron_least_tied_with(leader)) {
        count++;
    }
    return count;
}

/* Lower ranks hold lower nodes, so they come first where the list ends inside a group. */
static void place_group(const grouping *job, double leader, perron_group group) {
    mpi_ranking *ranking = job->ranking;
    perron_ranking *whole = &ranking->whole;
    uint32_t members = own_members(job, leader);
    perron_share_rank(ranking->places + ranking->count, members, whole->count + 1);
    uint32_t room = job->top - whole->count;
    if (group.size > room) {
        uint64_t before = world_before(members, MPI_SUM);
        uint32_t left = before < room ? room - (uint32_t)before : 0;
        members = members < left ? members : left;
    }
    bool proven = whole->proven == whole->count && perron_group_is_proven(group, job->error_bound);
    ranking->count += members;
    whole->count += group.size < room ? group.size : room;
    whole->proven = proven ? whole->count : whole->proven;
}

static perron_group count_group(const grouping *job, double leader) {
    uint32_t members = own_members(job, leader);
    return (perron_group){
        .size = (uint32_t)world_count(members, MPI_SUM),
        .least = world_real(members ? next_score(job, members - 1) : INFINITY, MPI_MIN),
        .below = world_real(next_score(job, members), MPI_MAX),
    };
}

static int descending(const void *left, const void *right) {
    return perron_by_double(right, left);
}

static void place_round(const grouping *job, uint32_t piece) {
    double *own = world_allocate(piece + 1, sizeof *own);
    for (uint32_t k = 0; k <= piece; k++) {
        own[k] = next_score(job, k);
    }
    double horizon = world_real(own[piece], MPI_MAX); /* no score above it is held back */
    size_t total = 0;
    double *scores = world_gather(own, piece + 1, sizeof *own, true, &total);
    qsort(scores, total, sizeof *scores, descending);
    uint32_t first = 0;
    while (job->ranking->whole.count < job->top &&
           perron_least_tied_with(scores[first]) > horizon) {
        uint32_t end = first + 1;
        while (scores[end] >= perron_least_tied_with(scores[first])) {
            end++;
        }
        place_group(job, scores[first], (perron_group){end - first, scores[end - 1], scores[end]});
        first = end;
    }
    if (first == 0) {
        place_group(job, scores[0], count_group(job, scores[0]));
    }
    free(own);
    free(scores);
}

typedef struct degree_count {
    uint32_t degree, nodes;
} degree_count;

/* m links allow fewer than √(2m) + 1 different in-degrees, so every rank can have all the tallies.
 */
static void rank_by_in_degree(const mpi_graph *graph, mpi_ranking *ranking) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < graph->own; i++) {
        uint32_t degree = perron_graph_in_degree(graph->part, i);
        most = degree > most ? degree : most;
    }
    uint32_t *nodes = world_allocate(most + 2, sizeof *nodes);
    for (uint32_t i = 0; i < graph->own; i++) {
        nodes[perron_graph_in_degree(graph->part, i)]++;
    }
    degree_count *own = world_allocate((size_t)sqrt(2.0 * graph->links.count) + 2, sizeof *own);
    size_t count = 0;
    for (uint32_t degree = 0; degree <= most; degree++) {
        if (nodes[degree]) {
            own[count++] = (degree_count){degree, nodes[degree]};
            nodes[degree] = 0;
        }
    }
    degree_count *all = world_gather(own, count, sizeof *own, true, &count);
    for (size_t k = 0; k < count; k++) {
        nodes[all[k].degree <= most ? all[k].degree : most + 1] += all[k].nodes;
    }
    for (uint32_t degree = most + 1; degree > 0; degree--) {
        nodes[degree - 1] += nodes[degree]; /* now those with at least that many links */
    }
    for (perron_place *p = ranking->places; p < ranking->places + ranking->count; p++) {
        p->in_degree_rank = 1 + nodes[perron_graph_in_degree(graph->part, p->node) + 1];
    }
    free(nodes);
    free(own);
    free(all);
}

mpi_ranking ranking_find(const mpi_graph *graph, const double *scores, double error_bound,
                         uint32_t top) {
    mpi_ranking ranking = {0};
    grouping job = {&ranking, .top = top < graph->whole.nodes ? top : graph->whole.nodes,
                    .error_bound = error_bound};
    ranking.places = perron_shortlist(scores, graph->own, job.top, &job.candidates);
    if (!ranking.places) {
        world_out_of_memory();
    }
    while (ranking.whole.count < job.top) {
        place_round(&job, ranking_piece());
    }
    rank_by_in_degree(graph, &ranking);
    return ranking;
}
