/* The figures about a graph and its scores, whatever the solver. */
#include <math.h>
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "experiments/report/figure.h"
#include "experiments/report/label.h"
#include "perron/ranking.h"
#include "perron/solvers.h"

enum {
    BARS = 15,
    LEADERS = 8,
    EXACT_SIDE = 512, /* a sparsity pattern is drawn link by link up to this size, */
    EXACT_LINKS = 20000,
    COARSE_SIDE = 160, /* and otherwise in this many blocks a side */
    SCATTER_SIDE = 200,
};

static const perron_column sparsity_columns[] = {{"column"}, {"row"}, {"links"}, {0}};

static perron_status sparsity(perron_figure *figure, perron_error *error) {
    const perron_links *links = perron_graph_links(figure->graph);
    bool exact = links->nodes <= EXACT_SIDE && links->count <= EXACT_LINKS;
    uint32_t block = exact ? 1 : (links->nodes - 1) / COARSE_SIDE + 1;
    size_t side = (links->nodes - 1) / block + 1;
    uint64_t *counts = perron_allocate_zeroed(side * side, sizeof *counts);
    if (!counts) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            counts[i / block * side + links->source[k] / block]++;
        }
    }
    for (size_t cell = 0; cell < side * side; cell++) {
        if (counts[cell]) {
            perron_figure_row(figure, (perron_cell[]){perron_count(cell % side * block + 1),
                                                      perron_count(cell / side * block + 1),
                                                      perron_count(counts[cell])});
        }
    }
    free(counts);
    perron_figure_set(figure, "nodes", links->nodes);
    perron_figure_set(figure, "block", block);
    perron_figure_say(figure, figure->points
                                  ? "The entries of P, with nodes numbered in their order "
                                    "from 1. An empty column is a dangling node."
                                  : "The graph has no links.");
    if (block > 1) {
        perron_figure_say(figure, " Each square is a block of %u × %u entries.", block, block);
    }
    return PERRON_OK;
}

const perron_figure_kind perron_sparsity_figure = {"sparsity", "The link matrix",
                                                   PERRON_EACH_SUBJECT, sparsity, sparsity_columns};

/* If it has none, the caption says why. */
static bool has_scores(perron_figure *figure) {
    if (!figure->runs->reference) {
        perron_figure_say(figure, "There are no scores: %s.", figure->runs->note);
    }
    return figure->runs->reference;
}

/* With no scores, the ranking is empty. */
static perron_status find_leaders(perron_figure *figure, uint32_t top, perron_ranking *ranking,
                                  perron_error *error) {
    *ranking = (perron_ranking){0};
    if (!has_scores(figure)) {
        return PERRON_OK;
    }
    const double *scores = perron_reference_scores(figure->runs->reference);
    return perron_rank(figure->graph, scores, 0, top, ranking, error);
}

static const perron_column top_columns[] = {{"rank"}, {"score"}, {"label"}, {"node"}, {0}};

static perron_status top_scores(perron_figure *figure, perron_error *error) {
    perron_ranking ranking;
    perron_status status = find_leaders(figure, BARS, &ranking, error);
    for (uint32_t k = 0; k < ranking.count && !status; k++) {
        const perron_place *place = &ranking.places[k];
        perron_figure_label label;
        if (!(status = perron_label_node(figure->graph, place->node, &label, error))) {
            perron_figure_row(figure,
                              (perron_cell[]){perron_count(place->rank), perron_real(place->score),
                                              perron_text(label.brief), perron_text(label.full)});
        }
    }
    perron_figure_set(figure, "bars", ranking.count);
    if (ranking.count) {
        perron_figure_say(figure, "The highest scores at α = %.15g. All the scores sum to 1.",
                          figure->runs->alpha);
    }
    perron_ranking_clear(&ranking);
    return status;
}

const perron_figure_kind perron_top_figure = {"top", "The top scores", PERRON_EACH_SUBJECT,
                                              top_scores, top_columns};

/* Nodes whose dots would all but coincide, and the first of them. */
typedef struct dot {
    uint32_t first, nodes;
} dot;

/* Where `value` falls among the cells of a logarithmic axis. */
static size_t cell_of(double value, double least, double most) {
    return value > least
               ? (size_t)((SCATTER_SIDE - 1) * (log(value) - log(least)) / (log(most) - log(least)))
               : 0;
}

static void gather_dots(const perron_graph *graph, const double *scores, double floor, dot *dots) {
    uint32_t nodes = perron_graph_nodes(graph);
    double least = 1;
    double most = 0;
    double most_links = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        least = scores[i] > floor ? fmin(least, scores[i]) : least;
        most = fmax(most, scores[i]);
        most_links = fmax(most_links, perron_graph_in_degree(graph, i));
    }
    for (uint32_t i = 0; i < nodes; i++) {
        if (scores[i] > floor) {
            dot *d = &dots[cell_of(1.0 + perron_graph_in_degree(graph, i), 1, 1 + most_links) *
                               SCATTER_SIDE +
                           cell_of(scores[i], least, most)];
            d->first = d->nodes++ ? d->first : i;
        }
    }
}

static const perron_column degree_columns[] = {{"in_degree"}, {"score"}, {"nodes"}, {0}};

static perron_status against_degree(perron_figure *figure, perron_error *error) {
    if (!has_scores(figure)) {
        return PERRON_OK;
    }
    const double *scores = perron_reference_scores(figure->runs->reference);
    size_t cells = (size_t)SCATTER_SIDE * SCATTER_SIDE;
    dot *dots = perron_allocate_zeroed(cells, sizeof *dots);
    if (!dots) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    gather_dots(figure->graph, scores, 1e-17, dots);
    uint32_t hidden = perron_graph_nodes(figure->graph);
    for (const dot *d = dots; d < dots + cells; d++) {
        if (d->nodes) {
            perron_figure_row(
                figure,
                (perron_cell[]){perron_count(perron_graph_in_degree(figure->graph, d->first)),
                                perron_real(scores[d->first]), perron_count(d->nodes)});
            hidden -= d->nodes;
        }
    }
    free(dots);
    perron_figure_set(figure, "dots", (double)figure->points);
    perron_figure_say(figure,
                      "Each node's score at α = %.15g against the links into it. Nodes that would "
                      "coincide share one dot.",
                      figure->runs->alpha);
    if (hidden) {
        perron_figure_say(figure, " Not shown, with a score below 1e-17: %u.", hidden);
    }
    return PERRON_OK;
}

const perron_figure_kind perron_degree_figure = {
    "in-degree", "PageRank against in-degree", PERRON_EACH_SUBJECT, against_degree, degree_columns};

/* From 1, with ties in node order so that no two lines share a place. */
static uint64_t place_of(uint32_t node, const double *scores, uint32_t nodes) {
    uint64_t place = 1;
    for (uint32_t i = 0; i < nodes; i++) {
        bool tied = fabs(scores[i] - scores[node]) <= PERRON_TIE_DISTANCE * scores[node];
        place += tied ? i < node : scores[i] > scores[node];
    }
    return place;
}

static const perron_column leader_columns[] = {{"series"}, {"alpha"}, {"place"}, {"score"},
                                               {"label"},  {"node"},  {0}};

static perron_status place_leaders(perron_figure *figure, const perron_ranking *leaders,
                                   double alpha, double *scores, perron_error *error) {
    const perron_plan *plan = figure->plan;
    const perron_entrant best = {.method = perron_methods()[0],
                                 .settings = {.threads = plan->settings.threads}};
    perron_run run = {figure->runs->subject, &best, alpha};
    perron_announce(plan, "%s: ranking at α = %g", run.subject->name, alpha);
    const perron_control control = {.max_seconds = plan->control.max_seconds,
                                    .cancelled = plan->control.cancelled,
                                    .context = plan->control.context};
    perron_status status = perron_run_time(&run, &control, 1, 0, scores, error);
    for (uint32_t k = 0; k < leaders->count && !status && perron_run_converged(&run); k++) {
        uint32_t node = leaders->places[k].node;
        perron_figure_label label;
        if (!(status = perron_label_node(figure->graph, node, &label, error))) {
            uint64_t place = place_of(node, scores, perron_graph_nodes(figure->graph));
            perron_figure_row(figure,
                              (perron_cell[]){perron_count(k + 1), perron_real(alpha),
                                              perron_count(place), perron_real(scores[node]),
                                              perron_text(label.brief), perron_text(label.full)});
        }
    }
    return status;
}

static perron_status leaders_against_alpha(perron_figure *figure, perron_error *error) {
    static const double alphas[] = {PERRON_STUDY_ALPHAS};
    perron_ranking leaders = {0};
    double *scores = perron_allocate(perron_graph_nodes(figure->graph), sizeof *scores);
    perron_status status =
        scores ? find_leaders(figure, LEADERS, &leaders, error) : PERRON_OUT_OF_MEMORY(error);
    for (size_t k = 0; k < sizeof alphas / sizeof *alphas && leaders.count && !status; k++) {
        status = place_leaders(figure, &leaders, alphas[k], scores, error);
    }
    perron_figure_set(figure, "leaders", leaders.count);
    if (leaders.count) {
        perron_figure_say(figure,
                          "Where the leaders at α = %.15g stand at other values that were solved "
                          "in time. Tied nodes are placed in node order.",
                          figure->runs->alpha);
    }
    perron_ranking_clear(&leaders);
    free(scores);
    return status;
}

const perron_figure_kind perron_leaders_figure = {"leaders", "The leaders' ranks against α",
                                                  PERRON_EACH_SUBJECT, leaders_against_alpha,
                                                  leader_columns};
