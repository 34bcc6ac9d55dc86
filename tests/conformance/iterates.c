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

#define FOUR "ab ac bc bd ca da dd"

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
        {"jacobi",
         FOUR,
         .85,
         2,
         {.330892254431017, .179499897082857, .234770122781392, .254837725704734}},
        {"inner-outer", FOUR, .85, 3, {.349609375, .1703125, .256640625, .2234375}},
        {"inner-outer",
         FOUR,
         .85,
         6,
         {.349802886962891, .183808532714844, .263074145507812, .203314434814453}},
        {"extrapolation",
         FOUR,
         .85,
         10,
         {.348064335951025, .185426486534562, .264233257058525, .202275920455888}},
        {"inverse-iteration",
         FOUR,
         .85,
         1,
         {.348063843947828, .185428102256293, .264233863628797, .202274190167082}},
        {"gmres", FOUR, .85, 2, {.353118723536323, .183239320313020, .25, .213641956150657}},
        {"gmres",
         FOUR,
         .85,
         2,
         {.348065177836754, .185427700580620, .264234473327384, .202272648255241},
         {.precondition = true}},
        {"bicgstab",
         FOUR,
         .85,
         2,
         {.343108983443701, .188396511964839, .257092424677297, .211402079914162}},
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

/* Power iteration takes thousands of passes here. */
void krylov_methods_finish_in_n_steps(void **state) {
    (void)state;
    const char *const names[] = {"arnoldi", "arpack", "gmres", "bicgstab"};
    specimen s = specimen_parse("ab ba ca cd de ec ef");
    s.problem.alpha = 0.99;
    for (size_t k = 0; k < 2 * COUNT(names); k++) {
        trial t = open_by_name(names[k / 2], &s, (perron_settings){.precondition = k % 2});
        trial_solve(&t, (perron_control){.max_passes = 2 * s.nodes + 2});
        EXPECT(t.report.outcome == PERRON_CONVERGED, "%s: %s", names[k / 2], t.report.reason);
        trial_close(&t);
    }
    specimen_clear(&s);
}

/* Left to themselves, GMRES with two vectors and BiCGSTAB come to a halt on some of these. */
void krylov_methods_do_not_stagnate(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        specimen s =
            specimen_draw(&(perron_random){seed}, seed % 3 ? NO_CYCLES : RING, 300, 300 + 5 * seed);
        s.problem = (perron_problem){0.99, .from = &seed, .from_count = seed % 4 < 2};
        trial t =
            open_by_name(seed % 2 ? "gmres" : "bicgstab", &s, (perron_settings){.subspace = 2});
        trial_solve(&t, (perron_control){0});
        trial_check_answer(&t, NULL);
        trial_close(&t);
        specimen_clear(&s);
    }
}

/* Its bound is loose enough to hide a biased walk, so look at the error itself. */
void surfer_nears_the_answer(void **state) {
    (void)state;
    specimen s = specimen_parse("ab:3 ac:1 ad:0 bc ca cc ce d");
    s.problem.teleport = specimen_vector(&s, &(perron_random){1});
    s.problem.dangling = specimen_vector(&s, &(perron_random){2});
    long double *truth = oracle_scores(&s);
    double errors[2];
    for (uint64_t seed = 0; seed < COUNT(errors); seed++) {
        trial t = open_by_name("surfer", &s, (perron_settings){.seed = seed});
        trial_solve(&t, (perron_control){.max_passes = 1e5});
        errors[seed] = trial_check_bound(&t, truth);
        EXPECT_NEAR(errors[seed], 0, 0.006);
        trial_close(&t);
    }
    assert_true(errors[0] != errors[1]);
    free(truth);
    specimen_clear(&s);
}
