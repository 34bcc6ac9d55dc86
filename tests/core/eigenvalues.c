/* The leading eigenvalues of G. */
#include "solvers/eigenvalues.h"

#include <math.h>
#include <stdlib.h>

#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

enum {
    WANTED = 3
};

/* Every node links into a cycle of three, so G's eigenvalues are 1, αω, αω² and zeros. */
static int search(uint32_t nodes, double seconds, double *real, double *imaginary) {
    specimen s = {.nodes = nodes};
    for (uint32_t i = 0; i < nodes; i++) {
        specimen_link(&s, i, (i + 1) % 3, 1);
    }
    perron_graph *graph = specimen_graph(&s);
    const perron_distribution uniform = {.uniform = 1.0 / nodes};
    const perron_equation equation = {perron_graph_links(graph), 0.85, uniform, uniform,
                                      .scratch = room_for(nodes, sizeof(double))};
    int found = -1;
    assert_int_equal(perron_leading_eigenvalues(&equation, WANTED, 1e-10, seconds, real, imaginary,
                                                &found, NULL),
                     PERRON_OK);
    free(equation.scratch);
    perron_graph_free(graph);
    specimen_clear(&s);
    return found;
}

static void eigenvalues_of_a_cycle_with_a_tail(void **state) {
    (void)state;
    const uint32_t sizes[] = {3, 10, 3000};
    for (size_t k = 0; k < COUNT(sizes); k++) {
        double real[WANTED];
        double imaginary[WANTED];
        assert_int_equal(search(sizes[k], INFINITY, real, imaginary), WANTED);
        for (int j = 0; j < WANTED; j++) {
            EXPECT_NEAR(real[j], j ? -0.425 : 1, 1e-9);
            EXPECT_NEAR(imaginary[j], j ? (j == 1 ? 0.425 : -0.425) * sqrt(3) : 0, 1e-9);
        }
    }
}

static void no_time_finds_none(void **state) {
    (void)state;
    assert_int_equal(search(100, 0, (double[WANTED]){0}, (double[WANTED]){0}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eigenvalues_of_a_cycle_with_a_tail),
        cmocka_unit_test(no_time_finds_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
