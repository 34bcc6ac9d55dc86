/* Strong components, against the transitive closure. */
#include "core/components.h"

#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

enum {
    MOST = 64 /* nodes, so that a set of them is one word */
};

/* Bit i of reach[j] says that j reaches i (Warshall). */
static void close_up(const specimen *s, uint64_t *reach) {
    for (uint32_t i = 0; i < s->nodes; i++) {
        reach[i] = 1ULL << i;
    }
    for (size_t k = 0; k < s->count; k++) {
        reach[s->source[k]] |= 1ULL << s->target[k];
    }
    for (uint32_t via = 0; via < s->nodes; via++) {
        for (uint32_t j = 0; j < s->nodes; j++) {
            reach[j] |= reach[j] >> via & 1 ? reach[via] : 0;
        }
    }
}

/* Each node's component, counted from 1, or 0 if it is in none. */
static void number_them(const perron_components *found, uint32_t *component) {
    for (uint32_t c = 0; c < found->count; c++) {
        for (uint32_t k = found->start[c]; k < found->start[c + 1]; k++) {
            assert_int_equal(component[found->order[k]], 0);
            component[found->order[k]] = c + 1;
        }
    }
}

static void check(const perron_links *links, const uint64_t *reach, bool skip_dangling) {
    perron_components found;
    uint32_t component[MOST] = {0};
    assert_int_equal(perron_components_find(links, skip_dangling, &found, NULL), PERRON_OK);
    number_them(&found, component);
    for (uint32_t i = 0; i < links->nodes; i++) {
        assert_int_equal(component[i] == 0, skip_dangling && links->share[i] == 0);
        if (component[i] == 0) {
            assert_int_equal(found.level[i], PERRON_LEFT_OUT);
            continue;
        }
        uint32_t level = 0;
        for (uint32_t j = 0; j < links->nodes; j++) {
            bool feeds = reach[j] >> i & 1;
            assert_int_equal(component[j] == component[i], feeds && (reach[i] >> j & 1));
            assert_true(!feeds || component[j] <= component[i]);
            if (feeds && component[j] != component[i] && found.level[j] >= level) {
                level = found.level[j] + 1;
            }
        }
        uint32_t inner = 0;
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            inner += component[links->source[k]] == component[i];
        }
        assert_int_equal(found.level[i], level);
        assert_true(level < found.levels);
        assert_int_equal(found.inner[i], inner);
    }
    perron_components_clear(&found);
}

static void components_match_reachability(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 600; seed++) {
        perron_random random = {seed};
        uint32_t nodes = 1 + perron_random_below(&random, MOST);
        specimen s = specimen_draw(&random, (graph_shape)(seed % GRAPH_SHAPES), nodes,
                                   perron_random_below(&random, 3 * nodes));
        perron_graph *graph = specimen_graph(&s);
        uint64_t reach[MOST] = {0};
        close_up(&s, reach);
        check(perron_graph_links(graph), reach, false);
        check(perron_graph_links(graph), reach, true);
        perron_graph_free(graph);
        specimen_clear(&s);
    }
}

static void a_long_cycle_needs_no_stack(void **state) {
    (void)state;
    specimen s = specimen_draw(&(perron_random){1}, RING, 500000, 500000);
    perron_graph *graph = specimen_graph(&s);
    perron_components found;
    assert_int_equal(perron_components_find(perron_graph_links(graph), false, &found, NULL),
                     PERRON_OK);
    assert_int_equal(found.count, 1);
    perron_components_clear(&found);
    perron_graph_free(graph);
    specimen_clear(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_match_reachability),
        cmocka_unit_test(a_long_cycle_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
