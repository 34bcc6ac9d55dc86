/* The answer, the iterates on the way to it, and the race. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "perron/ranking.h"
#include "playground/module/module.h"
#include "solvers/once.h"
#include "solvers/table.h"

/* Leaves the scores in `scores`, unless that is NULL. */
static perron_status run(model *m, const perron_method *method, bool precondition,
                         const perron_control *control, double *scores, perron_report *report) {
    double *spare = scores ? NULL : new_vector(m);
    const perron_settings settings = {.precondition = precondition};
    perron_status status = perron_solve_once(m->graph, method, &settings, &m->problem, control,
                                             scores ? scores : spare, report, &m->error);
    free(spare);
    return status;
}

/* Goes well past the usual tolerance, so that equal scores tie and the race has a finish line. */
perron_status model_solve(model *m) {
    double alpha = m->problem.alpha;
    const perron_control control = {
        .tolerance = alpha < 1 ? fmax(1e-13, 32 * DBL_EPSILON / (1 - alpha)) : 0};
    perron_report report = {0};
    double *scores = new_vector(m);
    perron_status status = run(m, &perron_bicgstab_method, true, &control, scores, &report);
    PUT(m, report.error_bound);
    put_numbers(m, scores, perron_graph_nodes(m->graph));
    free(scores);
    return status;
}

static void put_iterate(void *context, const perron_iterate *iterate) {
    model *m = context;
    put_numbers(m, iterate->scores, perron_graph_nodes(m->graph));
}

perron_status model_iterates(model *m, uint32_t steps) {
    const perron_control control = {
        .fixed_steps = true, .steps = steps, .trace = put_iterate, .context = m};
    return run(m, &perron_power_method, false, &control, NULL, &(perron_report){0});
}

typedef struct race {
    model *m;
    const double *answer;
} race;

static void put_error(void *context, const perron_iterate *iterate) {
    const race *r = context;
    PUT(r->m, iterate->passes, distance(r->m, iterate->scores, r->answer));
}

perron_status model_race(model *m, uint32_t runner, const double *answer, uint32_t max_passes) {
    static const perron_method *const runners[] = {
        &perron_power_method, &perron_gauss_seidel_method, &perron_bicgstab_method};
    const perron_control control = {
        .max_passes = max_passes, .trace = put_error, .context = &(race){m, answer}};
    return run(m, runners[runner], false, &control, NULL, &(perron_report){0});
}

perron_status model_standings(model *m, const double *x) {
    enum {
        FIELDS = 5
    };
    uint32_t nodes = perron_graph_nodes(m->graph);
    perron_ranking ranking = {0};
    perron_status status = perron_rank(m->graph, x, 0, nodes, &ranking, &m->error);
    for (uint32_t i = 0; i < nodes; i++) {
        PUT(m, x[i], 0, 0, perron_graph_in_degree(m->graph, i),
            perron_graph_out_degree(m->graph, i));
    }
    for (uint32_t p = 0; p < ranking.count; p++) {
        double *row = m->results + FIELDS * ranking.places[p].node;
        row[1] = ranking.places[p].rank;
        row[2] = ranking.places[p].in_degree_rank;
    }
    perron_ranking_clear(&ranking);
    return status;
}
