/* A method that has a textbook's name takes the textbook's steps. */
#include <math.h>
#include <stdlib.h>

#include "suite.h"

static trial open_by_name(const char *name, const specimen *s, perron_settings settings) {
    const perron_method *method = NULL;
    perron_error error;
    EXPECT(perron_method_find(name, &method, &error) == PERRON_OK, "%s", error.message);
    return trial_open(method, s, settings);
}

void textbook_iterates(void **state) {
    (void)state;
    static const struct {
        const char *method, *links;
        double alpha;
        uint64_t steps;
        double ratios[4]; /* worked out in fractions, from the uniform start */
        perron_settings settings;
    } cases[] = {
        {"power", "ab ac bc ca", .85, 1, {40, 23, 57}},
        {"power", "ab ac bc ca", .85, 2, {1089, 460, 851}},
        {"power", "ab bc", .85, 1, {13, 38.5, 38.5}},
        {"power", "ab ba ca", 1, 2, {1, 2, 0}},
        {"gauss-seidel", "ab ac bc ca", .85, 1, {1.85, 1.78625, 3.3045625}},
        {"gauss-seidel", "aa ab ba", .5, 1, {2, 1.5}},
        {"gauss-seidel", "ab ba", .5, 1, {1.75, 2.3125}, {.relaxation = 1.5}},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        specimen s = specimen_parse(cases[k].links);
        s.problem.alpha = cases[k].alpha;
        trial t = open_by_name(cases[k].method, &s, cases[k].settings);
        trial_solve(&t, (perron_control){.fixed_steps = true, .steps = cases[k].steps});
        const double *ratios = cases[k].ratios;
        for (uint32_t i = 0; i < s.nodes; i++) {
            double wanted = ratios[i] / (ratios[0] + ratios[1] + ratios[2] + ratios[3]);
            EXPECT(fabs(t.scores[i] - wanted) < 1e-13, "%s on %s: node %u has %.15g, not %.15g",
                   cases[k].method, s.name, i, t.scores[i], wanted);
        }
        trial_close(&t);
        specimen_clear(&s);
    }
}

/* From The $25,000,000,000 Eigenvector, to the three digits printed there. */
void power_errors_of_bryan_and_leise(void **state) {
    (void)state;
    const uint64_t steps[] = {0, 1, 5, 10, 50};
    const double errors[] = {.62, .255, .133, .0591, 8.87e-5};
    const double start[] = {.24, .31, .08, .18, .19};
    specimen s = specimen_parse("ab ba cd dc ec ed");
    long double *truth = oracle_scores(&s);
    trial t = open_by_name("power", &s, (perron_settings){0});
    for (size_t k = 0; k < COUNT(steps); k++) {
        trial_solve(&t, (perron_control){.start = start, .fixed_steps = true, .steps = steps[k]});
        EXPECT_NEAR(trial_check_bound(&t, truth) / errors[k], 1, 0.004);
    }
    trial_close(&t);
    free(truth);
    specimen_clear(&s);
}

/* Over-relaxation against the direction of a cycle. */
void divergence_is_reported(void **state) {
    (void)state;
    const double factors[] = {1.4, 1.9};
    specimen s = specimen_parse("ba cb dc ed ae fa");
    long double *truth = oracle_scores(&s);
    for (size_t k = 0; k < COUNT(factors); k++) {
        trial t = open_by_name("gauss-seidel", &s, (perron_settings){.relaxation = factors[k]});
        trial_solve(&t, (perron_control){0});
        trial_check_bound(&t, truth);
        assert_int_equal(t.report.outcome, PERRON_STALLED);
        EXPECT_TEXT(t.report.reason, "diverged");
        trial_close(&t);
    }
    free(truth);
    specimen_clear(&s);
}
