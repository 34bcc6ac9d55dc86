/* α = 1, where there is a residual but no bound. */
#include <math.h>
#include <stdlib.h>

#include "allocator.h"
#include "circulation.h"
#include "core/aggregation.h"
#include "suite.h"

/* A ring, or one node that dangles, with random links on top: one closed class either way. */
void undamped_small(void **state) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        perron_random *random = &(perron_random){seed};
        uint32_t nodes = 2 + seed;
        specimen s =
            specimen_draw(random, seed % 2 ? RING : NO_CYCLES, nodes, nodes + seed % 3 * 9);
        s.problem.alpha = 1;
        s.options.undirected = seed % 4 == 1;
        if (seed % 4 == 2) {
            specimen_weigh(&s, random);
            s.problem.dangling = specimen_vector(&s, random);
        }
        long double *truth = oracle_scores(&s);
        trial t = trial_open(*state, &s, (perron_settings){0});
        if (t.solver) {
            trial_solve(&t, (perron_control){0});
            assert_int_equal(t.report.outcome, PERRON_CONVERGED);
            assert_true(isinf(t.report.error_bound));
            assert_string_not_equal(t.report.method, t.method->name);
            EXPECT_NEAR(oracle_distance(t.scores, truth, nodes), 0, 1e-12);
        }
        trial_close(&t);
        free(truth);
        specimen_clear(&s);
    }
}

/* Each layer links only to the next, round a ring, so that is the period. */
static specimen layers(uint32_t count, uint32_t width) {
    specimen s = {"layers", count * width, .problem.alpha = 1};
    perron_random random = {count};
    for (uint32_t i = 0; i < s.nodes; i++) {
        uint32_t next = (i / width + 1) % count * width;
        for (int k = 0; k < 3; k++) {
            specimen_link(&s, i, next + perron_random_below(&random, width), 1);
        }
    }
    return s;
}

/* Solves and clears `s`, and returns the method that ran. The core does the work whichever method
 * is asked for, so larger graphs are tried with one only. */
static const char *solve_large(specimen s, const long double *truth) {
    s.problem.alpha = 1;
    trial t = trial_open(&callers_own_method, &s, (perron_settings){0});
    trial_solve(&t, (perron_control){0});
    EXPECT(t.report.outcome == PERRON_CONVERGED, "%s: %s", s.name, t.report.reason);
    EXPECT_NEAR(oracle_residual(&s, t.scores), 0, 1.01e-10);
    EXPECT_NEAR(truth ? oracle_distance(t.scores, truth, s.nodes) : 0, 0, 1e-12);
    const char *method = t.report.method;
    trial_close(&t);
    specimen_clear(&s);
    return method;
}

void undamped_large(void **state) {
    (void)state;
    solve_large(layers(2, 400), NULL);
    solve_large(layers(7, 200), NULL);
    solve_large(layers(50000, 1), NULL);
    solve_large(specimen_draw(&(perron_random){1}, RING, 20000, 23000), NULL);
    solve_large(specimen_draw(&(perron_random){1}, NO_CYCLES, 3000, 6000), NULL);

    specimen mixing =
        layers(2, 2000); /* too well linked to reduce, and with self-loops that hold on */
    perron_random random = {1};
    for (uint32_t i = 0; i < mixing.nodes; i++) {
        for (int k = 0; k < 45; k++) {
            specimen_link(&mixing, i, (i < 2000 ? 2000 : 0) + perron_random_below(&random, 2000),
                          1);
        }
        specimen_link(&mixing, i, i, pow(10, i % 9));
    }
    mixing.weighted = true;
    assert_string_equal(solve_large(mixing, NULL), "multilevel-aggregation");
}

/* On an undirected graph, a node's score is in proportion to the weight of its links. Weights of
 * all magnitudes leave these barely connected, so that a small residual is not enough. */
void undamped_weakly_joined(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        perron_random random = {seed};
        uint32_t nodes = 210 + 400 * seed;
        specimen s = specimen_draw(&random, RING, nodes, nodes + seed % 3 * nodes / 2);
        specimen_link(&s, 5, 5, 1);
        s.weighted = s.options.undirected = true;
        long double *truth = room_for(nodes, sizeof *truth);
        long double total = 0;
        for (size_t k = 0; k < s.count; k++) {
            s.weight[k] = pow(1e-12, perron_random_unit(&random));
            total += s.weight[k] * (s.source[k] == s.target[k] ? 1 : 2);
        }
        for (size_t k = 0; k < s.count; k++) {
            truth[s.source[k]] += s.weight[k] / total;
            truth[s.target[k]] += s.source[k] == s.target[k] ? 0 : s.weight[k] / total;
        }
        solve_large(s, truth);
        free(truth);
    }
}

/* Parts too well linked to reduce, joined by flows as small as `join`. */
static specimen weak_parts(uint32_t seed, double join, long double **truth) {
    enum {
        PARTS = 3,
        SIZE = 1500
    };
    perron_random *random = &(perron_random){seed};
    specimen s = {"weak parts", PARTS * SIZE};
    for (uint32_t part = 0; part < PARTS; part++) {
        for (int cycle = 0; cycle < 10; cycle++) {
            circulate(&s, random, part * SIZE, SIZE, 4 * SIZE, (part + 1) * (cycle + 1));
        }
    }
    circulate(&s, random, 0, s.nodes, 30, join);
    *truth = circulation_finish(&s);
    return s;
}

void undamped_large_and_weakly_joined(void **state) {
    (void)state;
    static const double joins[] = {1, 1e-7, 1e-200};
    for (uint32_t k = 0; k < COUNT(joins); k++) {
        long double *truth = NULL;
        specimen s = weak_parts(k, joins[k], &truth);
        if (joins[k] < 1e-100) { /* where a few sweeps leave a tiny residual and a wrong answer */
            trial t = trial_open(&callers_own_method, &s, (perron_settings){0});
            trial_solve(&t, (perron_control){.tolerance = 1e-4, .max_passes = 7});
            assert_true(t.report.residual < 1e-4);
            assert_int_equal(t.report.outcome, PERRON_LIMIT);
            trial_close(&t);
        }
        assert_string_equal(solve_large(s, truth), "multilevel-aggregation");
        free(truth);
    }
}

static perron_status one_cycle(const void *graph, perron_error *error) {
    const perron_links *links = perron_graph_links(graph);
    perron_rates chain;
    perron_status status = perron_rates_among(links, NULL, links->nodes, &chain, error);
    status =
        status ? status : perron_aggregate(&chain, &(perron_aggregation_cycle){INFINITY}, error);
    perron_rates_clear(&chain);
    return status;
}

/* Directly, since a graph that gets this far through the solver takes too long to repeat. */
void aggregation_survives_each_failed_allocation(void **state) {
    (void)state;
    specimen s = specimen_draw(&(perron_random){8}, RING, 2000, 3000);
    perron_graph *graph = specimen_graph(&s);
    fail_each_allocation(one_cycle, graph);
    perron_graph_free(graph);
    specimen_clear(&s);
}

/* A path that drifts to both ends, 16 to 1. The last node's side is one step longer, so it holds 16
 * times the score, though the chance of crossing is far below the least double. */
void undamped_deep_valley(void **state) {
    (void)state;
    static const uint32_t sides[] = {5, 90, 400, 20000};
    for (size_t k = 0; k < COUNT(sides); k++) {
        uint32_t middle = sides[k];
        double drift = middle == 90 ? 0x1p20 : 16; /* to take the dense matrix out of range too */
        specimen s = {"valley", 2 * middle + 2, .weighted = true};
        long double *truth = room_for(s.nodes, sizeof *truth);
        long double total = 0;
        for (uint32_t i = 0; i < s.nodes; i++) {
            double left = i < middle ? drift : 1;
            double right = i > middle ? drift : 1;
            specimen_link(&s, i, i > 0 ? i - 1 : i, left);
            specimen_link(&s, i, i + 1 < s.nodes ? i + 1 : i, right);
            long double depth = middle + 1 - fmaxl(fabsl((long double)i - middle), 1);
            truth[i] = (left + right) * powl(drift, -depth); /* by detailed balance */
            total += truth[i];
        }
        for (uint32_t i = 0; i < s.nodes; i++) {
            truth[i] /= total;
        }
        assert_string_equal(solve_large(s, truth), "gth-elimination");
        free(truth);
    }
}

void undamped_with_several_classes(void **state) {
    static const struct {
        const char *links;
        size_t from_count;
        const char *message;
    } cases[] = {
        {"ab ba cd dc", 0, "2 closed classes, those of '0', '2'"},
        {"ab ba bc:0 cb:0 cd dc", 0, "2 closed classes"},
        {"a bc cb", 1, "2 closed classes"}, /* a dangles, and its score comes straight back */
        {"aa bb cc dd ee ff", 0, "6 closed classes"},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        specimen s = specimen_parse(cases[k].links);
        s.problem = (perron_problem){1, .from = &(uint32_t){0}, .from_count = cases[k].from_count};
        trial t = trial_open(*state, &s, (perron_settings){0});
        assert_int_equal(trial_try(&t, (perron_control){0}), PERRON_BAD_INPUT);
        EXPECT_TEXT(t.error.message, cases[k].message);
        trial_close(&t);
        specimen_clear(&s);
    }
}

/* The method's own iterates, on a singular system: whatever they do, scores stay a distribution. */
void undamped_steps(void **state) {
    const char *const graphs[] = {"ab ba bc cb", "aa b", "ab ba c", "aa"};
    for (size_t k = 0; k < 2 * COUNT(graphs); k++) {
        specimen s = specimen_parse(graphs[k / 2]);
        s.problem.alpha = 1;
        trial t = trial_open(*state, &s, (perron_settings){.precondition = k % 2});
        trial_solve(&t, (perron_control){.fixed_steps = true, .steps = 25});
        assert_true(t.report.iterations <= 25);
        EXPECT_NEAR(t.report.residual, oracle_residual(&s, t.scores), 2e-15);
        trial_close(&t);
        specimen_clear(&s);
    }
}
