/* From scores to places. */
#include <math.h>
#include <stdlib.h>

#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

/* b ties with its leader d. a would tie with b, but ties do not chain. */
static const double scores[] = {0.25 * (1 - 1.5e-8), 0.25 * (1 - 0.7e-8), 0.05, 0.25, 0.2};

static int set_up(void **state) {
    specimen s = specimen_parse("ac bc dc ae be cb");
    *state = specimen_graph(&s);
    specimen_clear(&s);
    return 0;
}

static int tear_down(void **state) {
    perron_graph_free(*state);
    return 0;
}

static void ties_and_proven_places(void **state) {
    const perron_place wanted[] = {{1, 1, 3}, {3, 1, 4}, {0, 3, 4}, {4, 4, 2}, {2, 5, 1}};
    const struct {
        double bound;
        uint32_t top, count, proven;
    } cases[] = {{1e-12, 9, 5, 5}, {1e-12, 1, 1, 1}, {1e-12, 0, 0, 0},
                 {1e-8, 5, 5, 0},  {1e-8, 2, 2, 0},  {INFINITY, 5, 5, 0}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        perron_ranking ranking;
        assert_int_equal(perron_rank(*state, scores, cases[k].bound, cases[k].top, &ranking, NULL),
                         PERRON_OK);
        assert_int_equal(ranking.count, cases[k].count);
        assert_int_equal(ranking.proven, cases[k].proven);
        for (uint32_t p = 0; p < ranking.count; p++) {
            assert_int_equal(ranking.places[p].node, wanted[p].node);
            assert_int_equal(ranking.places[p].rank, wanted[p].rank);
            assert_int_equal(ranking.places[p].in_degree_rank, wanted[p].in_degree_rank);
        }
        perron_ranking_clear(&ranking);
    }
}

static void a_uniform_guess_proves_nothing(void **state) {
    const double uniform[] = {0.2, 0.2, 0.2, 0.2, 0.2};
    for (uint32_t top = 1; top <= 5; top++) {
        for (int accurate = 0; accurate <= 1; accurate++) {
            perron_ranking ranking;
            assert_int_equal(
                perron_rank(*state, uniform, accurate ? 1e-12 : 1, top, &ranking, NULL), PERRON_OK);
            assert_int_equal(ranking.proven, accurate ? top : 0);
            perron_ranking_clear(&ranking);
        }
    }
}

static void a_top_is_the_head_of_the_whole(void **state) {
    (void)state;
    perron_random random = {1};
    specimen s = specimen_draw(&random, HUBS, 200, 600);
    perron_graph *graph = specimen_graph(&s);
    double *x = room_for(s.nodes, sizeof *x);
    for (uint32_t i = 0; i < s.nodes; i++) {
        x[i] = sqrt(perron_random_below(&random, 30)) *
               (1 + 0.4e-8 * perron_random_below(&random, i % 3 ? 1 : 6));
    }
    perron_ranking whole;
    assert_int_equal(perron_rank(graph, x, 2e-8, UINT32_MAX, &whole, NULL), PERRON_OK);
    for (uint32_t top = 1; top < s.nodes; top++) {
        perron_ranking head;
        assert_int_equal(perron_rank(graph, x, 2e-8, top, &head, NULL), PERRON_OK);
        assert_int_equal(head.count, top);
        assert_int_equal(head.proven, top < whole.proven ? top : whole.proven);
        for (uint32_t p = 0; p < top; p++) {
            assert_int_equal(head.places[p].node, whole.places[p].node);
            assert_int_equal(head.places[p].rank, whole.places[p].rank);
        }
        const perron_place *next = &whole.places[top];
        assert_true(next->rank == next[-1].rank ? next->node > next[-1].node
                                                : next->score < next[-1].score);
        perron_ranking_clear(&head);
    }
    perron_ranking_clear(&whole);
    free(x);
    perron_graph_free(graph);
    specimen_clear(&s);
}

static void bad_scores_are_refused(void **state) {
    perron_ranking ranking;
    assert_int_equal(perron_rank(*state, (double[5]){1, NAN}, 0, 3, &ranking, NULL),
                     PERRON_BAD_INPUT);
    assert_int_equal(perron_rank(*state, (double[5]){1, -1}, 0, 3, &ranking, NULL),
                     PERRON_BAD_INPUT);
}

static perron_status rank(const void *graph, perron_error *error) {
    perron_ranking ranking;
    perron_status status = perron_rank(graph, scores, 0, 3, &ranking, error);
    perron_ranking_clear(&ranking);
    return status;
}

static void ranking_may_run_out_of_memory(void **state) {
    fail_each_allocation(rank, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_and_proven_places),
        cmocka_unit_test(a_uniform_guess_proves_nothing),
        cmocka_unit_test(a_top_is_the_head_of_the_whole),
        cmocka_unit_test(bad_scores_are_refused),
        cmocka_unit_test(ranking_may_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
