#include "playground/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/operator.h"
#include "core/problem.h"
#include "io/write/escape.h"
#include "io/write/number.h"
#include "perron/ranking.h"
#include "playground/flow.h"
#include "solvers/once.h"

#define HIDDEN UINT32_MAX

typedef struct scene {
    FILE *json;
    const perron_graph *graph;
    perron_equation equation;
    uint32_t count;
    uint32_t node[PERRON_VIEW_MAX_NODES]; /* those on the page */
    uint32_t *position;                   /* of each node in that list, or HIDDEN */

    /* Only if some are hidden. */
    double *scores;
    perron_ranking ranking;
} scene;

static void put_numbers(FILE *json, const char *before, const double *numbers, size_t count) {
    for (size_t k = 0; k < count; k++) {
        perron_number_buffer buffer;
        fprintf(json, "%s%s", k ? "," : before, perron_format_exact(numbers[k], &buffer));
    }
}

/* Adds a row to a flat list. */
#define PUT_ROW(json, first, ...)                                                                  \
    put_numbers((json), (first) ? "" : ",", (const double[]){__VA_ARGS__},                         \
                sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

typedef void link_writer(const scene *s, bool first, uint32_t target, uint64_t k);

/* Counts the links among the nodes on the page, and passes each to `put` unless that is NULL. */
static uint64_t each_link(const scene *s, link_writer *put) {
    const perron_links *links = s->equation.links;
    uint64_t count = 0;
    for (uint32_t p = 0; p < s->count; p++) {
        for (uint64_t k = links->start[s->node[p]]; k < links->start[s->node[p] + 1]; k++) {
            bool shown = s->position[links->source[k]] != HIDDEN;
            if (shown && put) {
                put(s, count == 0, p, k);
            }
            count += shown;
        }
    }
    return count;
}

static void put_link(const scene *s, bool first, uint32_t target, uint64_t k) {
    const perron_links *links = s->equation.links;
    PUT_ROW(s->json, first, s->position[links->source[k]], target, perron_link_weight(links, k));
}

static void put_link_flow(const scene *s, bool first, uint32_t target, uint64_t k) {
    (void)target;
    perron_link_flow flow = perron_flow_along(&s->equation, s->scores, k);
    PUT_ROW(s->json, first, flow.chance, flow.brings);
}

static void put_distribution(const scene *s, const char *name, perron_distribution vector) {
    fprintf(s->json, ",\"%s\":[", name);
    for (uint32_t p = 0; p < s->count; p++) {
        PUT_ROW(s->json, p == 0, perron_at(vector, s->node[p]));
    }
    fputc(']', s->json);
}

static void put_figures_from_the_whole(const scene *s) {
    fprintf(s->json, ",\"whole\":{\"nodes\":%" PRIu32 ",\"standings\":[",
            perron_graph_nodes(s->graph));
    for (uint32_t p = 0; p < s->count; p++) {
        perron_place place = s->ranking.places[p];
        PUT_ROW(s->json, p == 0, place.score, place.rank, place.in_degree_rank,
                perron_graph_in_degree(s->graph, place.node),
                perron_graph_out_degree(s->graph, place.node));
    }
    fputs("],\"nodeFlows\":[", s->json);
    double stuck = perron_spread(&s->equation, s->scores).dangling;
    for (uint32_t p = 0; p < s->count; p++) {
        perron_node_flow f = perron_flow_into(&s->equation, s->scores, stuck, s->node[p]);
        PUT_ROW(s->json, p == 0, f.before, f.stuck, f.u, f.v, f.links, f.dangling, f.jump);
    }
    fputs("],\"linkFlows\":[", s->json);
    each_link(s, put_link_flow);
    fputs("]}", s->json);
}

static void put_scene(const scene *s, const perron_view_options *options) {
    const perron_equation *equation = &s->equation;
    fputs("{\"title\":", s->json);
    perron_put_json(s->json, options->title ? options->title : "graph");
    fputs(",\"summary\":", s->json);
    perron_put_json(s->json, options->summary ? options->summary : "");
    put_numbers(s->json, ",\"alpha\":", &equation->alpha, 1);
    fputs(",\"names\":[", s->json);
    for (uint32_t p = 0; p < s->count; p++) {
        perron_label_buffer label;
        fputs(p ? "," : "", s->json);
        perron_put_json(s->json, perron_graph_label(s->graph, s->node[p], &label));
    }
    fputs("],\"links\":[", s->json);
    each_link(s, put_link);
    fputc(']', s->json);
    if (s->scores) {
        put_figures_from_the_whole(s);
    }
    if (!s->scores && equation->teleport.values) {
        put_distribution(s, "teleport", equation->teleport);
    }
    if (!s->scores && equation->dangling.values != equation->teleport.values) {
        put_distribution(s, "dangling", equation->dangling);
    }
    fputc('}', s->json);
}

static perron_status rank_the_whole(scene *s, const perron_problem *problem, uint32_t top,
                                    perron_error *error) {
    s->scores = perron_allocate(perron_graph_nodes(s->graph), sizeof *s->scores);
    if (!s->scores) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_report report = {0};
    perron_status status = perron_solve_fully(s->graph, problem, s->scores, &report, error);
    return status ? status
                  : perron_rank(s->graph, s->scores, report.error_bound, top, &s->ranking, error);
}

static perron_status choose_nodes(scene *s, const perron_problem *problem, uint32_t top,
                                  perron_error *error) {
    uint32_t nodes = perron_graph_nodes(s->graph);
    s->count = nodes;
    if (nodes > (top ? top : PERRON_VIEW_MAX_NODES) ||
        s->equation.links->count > PERRON_VIEW_MAX_LINKS) {
        perron_status status =
            rank_the_whole(s, problem, top ? top : PERRON_VIEW_DEFAULT_TOP, error);
        if (status) {
            return status;
        }
        s->count = s->ranking.count;
    }
    s->position = perron_allocate(nodes, sizeof *s->position);
    if (!s->position) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    memset(s->position, 0xff, nodes * sizeof *s->position);
    for (uint32_t p = 0; p < s->count; p++) {
        s->node[p] = s->scores ? s->ranking.places[p].node : p;
        s->position[s->node[p]] = p;
    }
    while (each_link(s, NULL) > PERRON_VIEW_MAX_LINKS) {
        for (uint32_t fewer = s->count - s->count / 10; s->count > fewer;) {
            s->position[s->node[--s->count]] = HIDDEN;
        }
    }
    return PERRON_OK;
}

perron_status perron_put_scene(FILE *json, const perron_graph *graph, const perron_problem *problem,
                               const perron_view_options *options, uint32_t *shown,
                               perron_error *error) {
    scene s = {json, graph, {.links = perron_graph_links(graph)}};
    perron_jump_vectors jumps = {0};
    perron_status status = perron_pose(graph, problem, &jumps, &s.equation, error);
    if (!status) {
        status = perron_need_vector(&s.equation, &s.equation.scratch, error);
    }
    if (!status) {
        status = choose_nodes(&s, problem, options->top, error);
    }
    if (!status) {
        put_scene(&s, options);
    }
    if (shown) {
        *shown = s.count;
    }
    perron_ranking_clear(&s.ranking);
    free(s.scores);
    free(s.position);
    free(s.equation.scratch);
    free(jumps.teleport);
    free(jumps.dangling);
    return status;
}
