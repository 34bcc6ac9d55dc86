/* From edges to the link matrix. */
#include <math.h>
#include <stdlib.h>

#include "perron/links.h"
#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

/* Entry i·n + j is the weight from j to i, or −1 if there is no link. */
static double *dense_table(const specimen *s) {
    size_t n = s->nodes;
    double *table = room_for(n * n, sizeof *table);
    for (size_t k = 0; k < n * n; k++) {
        table[k] = -1;
    }
    for (size_t k = 0; k < 2 * s->count; k++) {
        bool backward = k % 2;
        size_t j = backward ? s->target[k / 2] : s->source[k / 2];
        size_t i = backward ? s->source[k / 2] : s->target[k / 2];
        bool followed = i == j ? !backward && !s->options.drop_self_loops
                               : s->options.undirected || backward == s->options.transpose;
        if (followed) {
            bool adds = s->weighted || s->options.count_duplicates;
            table[i * n + j] = adds ? fmax(table[i * n + j], 0) + s->weight[k / 2] : 1;
        }
    }
    return table;
}

static void compare_with_table(const perron_graph *graph, const double *table) {
    const perron_links *links = perron_graph_links(graph);
    size_t n = links->nodes;
    uint64_t k = 0;
    for (uint32_t i = 0; i < n; i++) {
        double out_weight = 0;
        uint32_t out_degree = 0;
        for (uint32_t j = 0; j < n; j++) {
            if (table[i * n + j] >= 0) {
                assert_int_equal(links->source[k], j);
                EXPECT_NEAR(perron_link_weight(links, k), table[i * n + j],
                            1e-12 * table[i * n + j]);
                k++;
            }
            out_weight += fmax(table[j * n + i], 0);
            out_degree += table[j * n + i] >= 0;
        }
        assert_int_equal(links->start[i + 1], k);
        assert_int_equal(perron_graph_out_degree(graph, i), out_degree);
        EXPECT_NEAR(links->share[i] * fmax(out_weight, 1e-300), out_weight > 0, 1e-12);
    }
    assert_int_equal(links->count, k);
}

/* Every combination of options, with rows from empty to long, and edges enough for threads. */
static void rows_match_a_dense_table(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 96; seed++) {
        perron_random random = {seed};
        uint32_t nodes = seed < 64 ? 1 + seed : 300;
        specimen s = specimen_draw(&random, seed % 3 ? HUBS : SCATTERED, nodes,
                                   seed >= 64 && seed % 5 == 0 ? 150000 : 4 * nodes);
        s.options = (perron_graph_options){.transpose = seed & 1,
                                           .undirected = seed & 2,
                                           .count_duplicates = seed & 4,
                                           .drop_self_loops = seed & 8,
                                           .threads = 1 + (int)seed % 3};
        if (seed & 16) {
            specimen_weigh(&s, &random);
        }
        perron_graph *graph = specimen_graph(&s);
        double *table = dense_table(&s);
        compare_with_table(graph, table);
        free(table);
        perron_graph_free(graph);
        specimen_clear(&s);
    }
}

static void counts_say_what_was_read(void **state) {
    (void)state;
    static const struct {
        const char *links;
        perron_graph_options options;
        perron_graph_info wanted;
    } cases[] = {
        {"ab ab ba cc d", {0}, {4, .links = 3, .dangling = 1, .self_loops = 1, .repeats = 1}},
        {"ab ab ba cc d",
         {.drop_self_loops = true},
         {4, .links = 2, .dangling = 2, .self_loops = 1, .repeats = 1}},
        {"ab ab ba cc d",
         {.undirected = true},
         {4, .links = 2, .dangling = 1, .self_loops = 1, .repeats = 2}},
        {"ab:0 ba:2", {0}, {2, .links = 2, .dangling = 1, .weighted = true}},
        {"ab:0 ba:-2", {.ignore_weights = true}, {2, .links = 2}},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        specimen s = specimen_parse(cases[k].links);
        s.options = cases[k].options;
        perron_graph *graph = specimen_graph(&s);
        const perron_graph_info *info = perron_graph_describe(graph);
        assert_int_equal(info->nodes, cases[k].wanted.nodes);
        assert_int_equal(info->links, cases[k].wanted.links);
        assert_int_equal(info->dangling, cases[k].wanted.dangling);
        assert_int_equal(info->self_loops, cases[k].wanted.self_loops);
        assert_int_equal(info->repeats, cases[k].wanted.repeats);
        assert_int_equal(info->weighted, cases[k].wanted.weighted);
        perron_graph_free(graph);
        specimen_clear(&s);
    }
}

static void bad_edges_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *links;
        uint32_t nodes;
        const char *message;
    } cases[] = {
        {"", 0, "no nodes"},
        {"ab:2 ac:-1", 3, "from '0' to '2' has weight -1"},
        {"ab:nan ba:1", 2, "has weight nan"},
        {"ab:inf", 2, "has weight inf"},
        {"ab bc", 2, "nodes run from 0 to 1"},
        {"ab", UINT32_MAX, "more than the limit"},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        specimen s = specimen_parse(cases[k].links);
        s.nodes = cases[k].nodes;
        perron_graph *graph = NULL;
        perron_error error;
        assert_int_not_equal(specimen_build(&s, &graph, &error), PERRON_OK);
        EXPECT_TEXT(error.message, cases[k].message);
        assert_null(graph);
        specimen_clear(&s);
    }
}

/* On a → b, the raw scores solve y(a) = 1 and y(b) = 1 + α. */
static void scales(void **state) {
    (void)state;
    specimen s = specimen_parse("ab");
    perron_graph *graph = specimen_graph(&s);
    double x[2];
    double factor = 0;
    assert_int_equal(perron_pagerank(graph, 0.85, x, NULL, NULL), PERRON_OK);
    assert_int_equal(perron_scale_factor(graph, NULL, x, PERRON_SCALE_N, &factor, NULL), PERRON_OK);
    EXPECT_NEAR(factor, 2, 0);
    assert_int_equal(perron_scale_factor(graph, NULL, x, PERRON_SCALE_RAW, &factor, NULL),
                     PERRON_OK);
    EXPECT_NEAR(factor * x[1], 1.85, 1e-9);
    const perron_problem without_raw[] = {{.alpha = 1}, {.alpha = 0.85, .dangling = x}};
    for (size_t k = 0; k < COUNT(without_raw); k++) {
        assert_int_equal(
            perron_scale_factor(graph, &without_raw[k], x, PERRON_SCALE_RAW, &factor, NULL),
            PERRON_BAD_INPUT);
    }
    perron_graph_free(graph);
    specimen_clear(&s);
}

static perron_status build(const void *context, perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status = specimen_build(context, &graph, error);
    perron_graph_free(graph);
    return status;
}

static void building_may_run_out_of_memory(void **state) {
    (void)state;
    perron_random random = {1};
    specimen s = specimen_draw(&random, HUBS, 100, 1000);
    s.options = (perron_graph_options){.count_duplicates = true, .threads = 2};
    fail_each_allocation(build, &s);
    specimen_weigh(&s, &random);
    s.options.undirected = true;
    fail_each_allocation(build, &s);
    specimen_clear(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_match_a_dense_table),
        cmocka_unit_test(counts_say_what_was_read),
        cmocka_unit_test(bad_edges_are_refused),
        cmocka_unit_test(scales),
        cmocka_unit_test(building_may_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
