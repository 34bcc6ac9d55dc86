/* test_stress_threads [GRAPHS]: several threads solve on one shared graph at once, each with its
 * own solver and team, and must get the bits that each gets alone. Best run under ThreadSanitizer.
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

enum {
    CALLERS = 4,
    VECTORS = 9, /* for the default method, which may solve them side by side */
};

static unsigned long graphs = 1;

typedef struct caller {
    const perron_graph *graph;
    const perron_method *method;
    int threads;
    double alpha;
    double *scores;
    perron_status status;
    perron_error error;
} caller;

static void *solve(void *argument) {
    caller *c = argument;
    bool tuned = c->method == perron_methods()[0];
    perron_problem problems[VECTORS];
    uint32_t from[VECTORS];
    for (uint32_t k = 0; k < VECTORS; k++) {
        from[k] = perron_graph_nodes(c->graph) / VECTORS * k;
        problems[k] = (perron_problem){c->alpha, .from = &from[k], .from_count = k > 0};
    }
    const perron_settings settings = {c->threads, .precondition = c->threads % 2,
                                      .max_seconds = 0.02};
    const perron_control control = {.max_passes = tuned                               ? 30
                                                  : c->method->traits & PERRON_RANDOM ? 1
                                                                                      : 16};
    perron_report reports[VECTORS];
    perron_solver *solver = NULL;
    c->status = perron_solver_new(c->graph, c->method, &settings, &solver, &c->error);
    if (!c->status) {
        c->status = perron_solve_many(solver, problems, tuned ? VECTORS : 1, &control, c->scores,
                                      reports, &c->error);
    }
    perron_solver_free(solver);
    return NULL;
}

/* Returns whether the method took the graph. */
static bool solve_together(const perron_graph *graph, const perron_method *method) {
    static const double alphas[CALLERS] = {0.5, 0.85, 0.99, 0.85};
    size_t size = VECTORS * (size_t)perron_graph_nodes(graph);
    caller callers[CALLERS];
    pthread_t threads[CALLERS];
    for (int k = 0; k < CALLERS; k++) {
        callers[k] = (caller){graph, method, k + 1, alphas[k], room_for(size, sizeof(double))};
        assert_int_equal(pthread_create(&threads[k], NULL, solve, &callers[k]), 0);
    }
    for (int k = 0; k < CALLERS; k++) {
        pthread_join(threads[k], NULL);
    }
    for (int k = 0; k < CALLERS; k++) {
        caller alone = callers[k];
        alone.scores = room_for(size, sizeof(double));
        solve(&alone);
        EXPECT(!alone.status || alone.status == PERRON_TOO_BIG ||
                   alone.status == PERRON_NOT_APPLICABLE,
               "%s: %s", method->name, alone.error.message);
        assert_int_equal(callers[k].status, alone.status);
        EXPECT(memcmp(alone.scores, callers[k].scores, size * sizeof(double)) == 0,
               "%s on %d threads gives other bits in company", method->name, alone.threads);
        free(alone.scores);
        free(callers[k].scores);
    }
    return callers[0].status == PERRON_OK;
}

static perron_graph *draw(uint32_t seed, uint32_t nodes, size_t links, bool undirected) {
    perron_random random = {seed};
    specimen s = specimen_draw(&random, (graph_shape)((seed + SITES) % GRAPH_SHAPES), nodes, links);
    if (seed / GRAPH_SHAPES % 2) {
        specimen_weigh(&s, &random);
    }
    s.options = (perron_graph_options){.undirected = undirected, .threads = 3};
    perron_graph *graph = specimen_graph(&s);
    specimen_clear(&s);
    return graph;
}

static void every_method_on_small_graphs(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4 * graphs; seed++) {
        perron_graph *graph = draw(seed, 30, 90, true);
        for (const perron_method *const *method = perron_methods(); *method; method++) {
            EXPECT(solve_together(graph, *method), "%s declined", (*method)->name);
        }
        perron_graph_free(graph);
    }
}

/* Large enough for the teams to share the work. The default method also gets larger ones. */
static void teams_on_large_graphs(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < graphs; seed++) {
        uint32_t nodes = seed % 5 == 4 ? 70000 : 8000;
        perron_graph *graph = draw(seed, nodes, 8 * (size_t)nodes, false);
        assert_true(solve_together(graph, perron_methods()[0]));
        for (const perron_method *const *method = perron_methods() + 1; *method && seed % 6 == 0;
             method++) {
            solve_together(graph, *method);
        }
        perron_graph_free(graph);
    }
}

int main(int argc, char **argv) {
    graphs = argc > 1 ? strtoul(argv[1], NULL, 10) : graphs;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_method_on_small_graphs),
                                       cmocka_unit_test(teams_on_large_graphs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
