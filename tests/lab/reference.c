/* The reference is nearer to the truth than doubles can be, and its bound says how near. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "perron/reference.h"
#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/oracle.h"

static perron_reference *reference_for(const specimen *s, const perron_reference_options *options) {
    perron_graph *graph = specimen_graph(s);
    perron_reference *reference = NULL;
    perron_error error;
    EXPECT(!perron_reference_new(graph, &s->problem, options, &reference, &error), "%s: %s",
           s->name, error.message);
    perron_graph_free(graph);
    return reference;
}

/* The truth rounded to doubles is about 1e-17 off. The reference must measure even that to within
 * its bound, which it could not if it were itself only as good as a double. */
static void expect_truth(const perron_reference *reference, const long double *truth,
                         uint32_t nodes, double truth_error) {
    double *rounded = room_for(nodes, sizeof *rounded);
    for (uint32_t i = 0; i < nodes; i++) {
        rounded[i] = (double)truth[i];
    }
    EXPECT_NEAR(perron_reference_error(reference, rounded), oracle_distance(rounded, truth, nodes),
                perron_reference_bound(reference) + truth_error);
    EXPECT_NEAR(oracle_distance(perron_reference_scores(reference), truth, nodes), 0,
                DBL_EPSILON / 2 + perron_reference_bound(reference) + truth_error);
    free(rounded);
}

/* At α = 3/4: a = αc + 1/12, b = αa/2 + 1/12 and c = α(a/2 + b) + 1/12. */
static void matches_fractions(void **state) {
    (void)state;
    specimen s = specimen_parse("ab ac bc ca");
    s.problem.alpha = 0.75;
    perron_reference *reference = reference_for(&s, NULL);
    expect_truth(reference, (long double[]){74.0L / 195, 44.0L / 195, 77.0L / 195}, 3,
                 LDBL_EPSILON);
    EXPECT(perron_reference_bound(reference) < 60 * LDBL_EPSILON, "the bound is %g",
           perron_reference_bound(reference));
    perron_reference_free(reference);
    specimen_clear(&s);
}

static specimen draw_problem(perron_random *random, int k) {
    specimen s = specimen_draw(random, (graph_shape)(k % GRAPH_SHAPES),
                               2 + perron_random_below(random, 120), 400);
    s.problem.alpha = (double[]){0, 0.5, 0.85, 0.99, 0.999}[k % 5];
    if (k % 2) {
        specimen_weigh(&s, random);
    }
    if (k % 3) {
        s.problem.teleport = specimen_vector(&s, random);
    }
    if (k % 4 == 1) {
        s.problem.dangling = specimen_vector(&s, random);
    }
    s.problem.dangling_uniform = k % 4 == 2;
    return s;
}

static void matches_the_oracle_with_every_option(void **state) {
    (void)state;
    perron_random random = {7};
    for (int k = 0; k < 60; k++) {
        specimen s = draw_problem(&random, k);
        perron_reference *reference = reference_for(&s, NULL);
        long double *truth = oracle_scores(&s);
        double limit = 20 * LDBL_EPSILON / (1 - s.problem.alpha);
        EXPECT(perron_reference_bound(reference) < limit, "case %d: the bound is %g", k,
               perron_reference_bound(reference));
        expect_truth(reference, truth, s.nodes, limit);
        free(truth);
        perron_reference_free(reference);
        specimen_clear(&s);
    }
}

/* A walk on an undirected path rests in proportion to degree. It is periodic, and mixes slowly. */
static void is_certified_without_damping(void **state) {
    (void)state;
    enum {
        NODES = 60
    };
    specimen s = specimen_parse("ab");
    s.nodes = NODES;
    s.options.undirected = true;
    s.problem.alpha = 1;
    long double truth[NODES];
    for (uint32_t i = 0; i < NODES; i++) {
        truth[i] = (i == 0 || i == NODES - 1 ? 0.5L : 1) / (NODES - 1);
        if (i > 1) {
            specimen_link(&s, i - 1, i, 1);
        }
    }
    perron_reference *reference = reference_for(&s, NULL);
    EXPECT(perron_reference_bound(reference) < 1e6 * LDBL_EPSILON, "the bound is %g",
           perron_reference_bound(reference));
    expect_truth(reference, truth, NODES, LDBL_EPSILON);
    perron_reference_free(reference);
    specimen_clear(&s);
}

static void owns_up_when_it_is_cut_short(void **state) {
    (void)state;
    perron_random random = {3};
    specimen s = specimen_draw(&random, ONE_GIANT, 200, 600);
    s.problem.alpha = 0.99;
    perron_reference_options hurried = {.max_seconds = 1e-12};
    assert_int_equal(perron_method_find("power", &hurried.method, NULL), PERRON_OK);
    perron_reference *reference = reference_for(&s, &hurried);
    long double *truth = oracle_scores(&s);
    double distance = oracle_distance(perron_reference_scores(reference), truth, s.nodes);
    EXPECT(distance > 1e-6 && distance <= perron_reference_bound(reference), "%g off, within %g",
           distance, perron_reference_bound(reference));
    free(truth);
    perron_reference_free(reference);
    specimen_clear(&s);
}

static perron_status make_one(const void *context, perron_error *error) {
    const specimen *s = context;
    perron_graph *graph = NULL;
    perron_reference *reference = NULL;
    perron_status status = specimen_build(s, &graph, error);
    if (!status) {
        status = perron_reference_new(graph, &s->problem, NULL, &reference, error);
    }
    perron_reference_free(reference);
    perron_graph_free(graph);
    return status;
}

static void survives_a_lack_of_memory(void **state) {
    (void)state;
    specimen s = specimen_parse("ab ac bc ca cd");
    fail_each_allocation(make_one, &s);
    s.problem.alpha = 1;
    fail_each_allocation(make_one, &s);
    specimen_clear(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_fractions),
        cmocka_unit_test(matches_the_oracle_with_every_option),
        cmocka_unit_test(is_certified_without_damping),
        cmocka_unit_test(owns_up_when_it_is_cut_short),
        cmocka_unit_test(survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
