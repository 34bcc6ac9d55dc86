/* Seeded random problems against the oracle. A failure names its seed. */
#include <stdio.h>
#include <stdlib.h>

#include "suite.h"

static uint32_t soaked(uint32_t count) {
    const char *factor = getenv("PERRON_SOAK");
    return factor ? count * (uint32_t)strtoul(factor, NULL, 10) : count;
}

static specimen small_problem(uint32_t seed) {
    static const double alphas[] = {0,    1e-3, 0.3,  0.5,  0.85, 0.85,
                                    0.85, 0.9,  0.95, 0.99, 0.99, 0.999};
    perron_random *random = &(perron_random){seed};
    uint32_t nodes = 1 + perron_random_below(random, one_in(random, 2) ? 8 : 60);
    size_t links = perron_random_below(random, nodes * (one_in(random, 8) ? 20 : 4) + 1);
    specimen s = specimen_draw(random, (graph_shape)(seed % GRAPH_SHAPES), nodes, links);
    (void)snprintf(s.name, sizeof s.name, "small problem %u", seed);
    if (one_in(random, 2)) {
        specimen_weigh(&s, random);
    }
    s.options = specimen_options(random);
    s.problem.alpha = alphas[perron_random_below(random, COUNT(alphas))];
    specimen_vary_jumps(&s, random, &s.problem);
    return s;
}

void random_small_problems(void **state) {
    uint32_t taken = 0;
    for (uint32_t seed = 0; seed < soaked(150); seed++) {
        specimen s = small_problem(seed);
        long double *truth = oracle_scores(&s);
        taken += trial_run(*state, &s, (perron_settings){.precondition = seed % 5 < 2}, truth);
        free(truth);
        specimen_clear(&s);
    }
    assert_true(taken >= 20);
}

/* Poor settings and early stops may miss the answer, but the bound must say so. */
void random_settings(void **state) {
    static const double tolerances[] = {1e-2, 1e-6, 1e-12, 1e-14};
    for (uint32_t seed = 0; seed < soaked(100); seed++) {
        perron_random *random = &(perron_random){~seed};
        specimen s = small_problem(seed);
        perron_settings settings = {.seed = seed, .precondition = one_in(random, 2)};
        settings.relaxation = 0.1 + 1.8 * perron_random_unit(random);
        settings.subspace = 2 + (int)perron_random_below(random, 20);
        trial t = trial_open(*state, &s, settings);
        double *start = one_in(random, 2) ? specimen_vector(&s, random) : NULL;
        long double *truth = oracle_scores(&s);
        if (t.solver) {
            perron_control control = {.start = start, .tolerance = tolerances[seed % 4]};
            control.max_passes = 1 + perron_random_below(random, one_in(random, 2) ? 12 : 400);
            trial_solve(&t, control);
            trial_check_bound(&t, truth);
        }
        free(truth);
        free(start);
        trial_close(&t);
        specimen_clear(&s);
    }
}

/* Large enough that threads share the work. */
static specimen large_problem(uint32_t seed) {
    static const double alphas[] = {0.85, 0.99, 0.5, 0.85, 0.999};
    perron_random *random = &(perron_random){seed};
    graph_shape shape = (graph_shape)(seed % GRAPH_SHAPES);
    uint32_t nodes = 6000 + perron_random_below(random, seed < 3 * GRAPH_SHAPES ? 3000 : 30000);
    size_t degree = shape == RING ? 1 + seed / GRAPH_SHAPES % 4 : 8 + seed % 3;
    specimen s = specimen_draw(random, shape, nodes, nodes * degree + 50);
    (void)snprintf(s.name, sizeof s.name, "large problem %u", seed);
    if ((seed + seed / GRAPH_SHAPES) % 2) {
        specimen_weigh(&s, random);
    }
    s.options.undirected = seed % 7 == 5;
    s.problem.alpha = alphas[seed / GRAPH_SHAPES % COUNT(alphas)];
    specimen_vary_jumps(&s, random, &s.problem);
    return s;
}

/* The tuned default has paths for each number of threads. The others share one, and take turns. */
void random_large_problems(void **state) {
    bool tuned = is_tuned(*state);
    for (uint32_t seed = 0; seed < soaked(GRAPH_SHAPES * (tuned ? 4 : 1)); seed++) {
        specimen s = large_problem(seed);
        for (int threads = 1; threads <= 3; threads++) {
            if (tuned || threads == 1 + (int)(seed % 3)) {
                trial_run(*state, &s,
                          (perron_settings){.threads = threads, .precondition = seed % 2}, NULL);
            }
        }
        specimen_clear(&s);
    }
}
