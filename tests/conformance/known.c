/* Problems whose answers are known: from the literature, as exact ratios, or in closed form. */
#include <math.h>
#include <stdlib.h>

#include "suite.h"

enum {
    LEAVES = 1000000
};

static long double *with_sum_one(long double *x, uint32_t nodes) {
    long double total = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        total += x[i];
    }
    for (uint32_t i = 0; i < nodes; i++) {
        x[i] /= total;
    }
    return x;
}

void worked_examples(void **state) {
    static const struct {
        const char *links;
        double accuracy;
        double scores[10];
    } examples[] = {
        {"ab ac bc ca", 1e-15, {686.0 / 1769, 380.0 / 1769, 703.0 / 1769}},
        {"ab ac bc bd ca cd de ec ef fc",
         5e-7,
         {.148656, .088179, .290955, .186132, .183212, .102865}},
        {"ab ac bc ca dc da", 5e-7, {.379734, .198887, .383879, .0375}},
        {"ab bc", 5e-7, {.184417, .341171, .474412}},
        {"ab ac bc ca dc da ef eg eh ei ej fe ge he ie je",
         5e-7,
         {NAN, NAN, .153551, NAN, .283784, NAN, NAN, NAN, NAN, NAN}},
        {"ab af bc bd cd ce cf da fa", 5e-5, {.3210, .1705, .1066, .1368, .0643, .2007}},
        {"ac ah bg be ch ca ce dg db ec ea fe fh gd gh gb hf",
         5e-7,
         {.130883, .048432, .145331, .033987, .166955, .203399, .053778, .217234}},
    };
    for (size_t k = 0; k < COUNT(examples); k++) {
        specimen s = specimen_parse(examples[k].links);
        long double *truth = oracle_scores(&s); /* the published digits vouch for the oracle */
        for (uint32_t i = 0; i < s.nodes; i++) {
            if (!isnan(examples[k].scores[i])) {
                EXPECT_NEAR((double)truth[i], examples[k].scores[i], examples[k].accuracy);
            }
        }
        trial_run(*state, &s, (perron_settings){0}, truth);
        free(truth);
        specimen_clear(&s);
    }
}

void awkward_small_graphs(void **state) {
    static const uint32_t a[] = {0};
    static const struct {
        const char *links;
        perron_problem problem;
        double ratios[5];
        perron_graph_options options;
    } cases[] = {
        /* Periodic, with little or no damping. */
        {"ab ba ca", {.alpha = .99}, {29800, 29701, 199}},
        {"ab bc ca da", {.alpha = .999}, {3996001000, 3995002000, 3994003999, 2997001}},
        {"ab ba bc ca", {.alpha = 1}, {2, 2, 1}},
        {"ab ba ca", {.alpha = 1}, {1, 1, 0}},
        /* The start is the answer, or all but. */
        {"ab bc", {.alpha = 0}, {1, 1, 1}},
        {"ab bc ca", {.alpha = .85}, {1, 1, 1}},
        {"a", {.alpha = .85}, {1}},
        {"aa", {.alpha = .85}, {1}},
        {"a b c", {.alpha = .85}, {1, 1, 1}},
        {"ab c d e", {.alpha = .85}, {20, 37, 20, 20, 20}},
        /* Self-loops and repeats. */
        {"aa ab bc ca cc", {.alpha = .85}, {726, 403, 760}},
        {"aa ab bc ca cc", {.alpha = .85}, {1, 1, 1}, {.drop_self_loops = true}},
        {"ab ab ac ba ca", {.alpha = .85}, {36, 19, 19}},
        {"ab ab ac ba ca", {.alpha = .85}, {360, 241, 139}, {.count_duplicates = true}},
        /* Where jumps go. */
        {"ab bc dc", {.alpha = .85, .from = a, .from_count = 1}, {400, 340, 289, 0}},
        {"ab bc dc",
         {.alpha = .85, .from = a, .from_count = 1, .dangling_uniform = true},
         {13640, 16507, 23120, 4913}},
        {"ab bc ca de ed", {.alpha = .85, .from = a, .from_count = 1}, {400, 340, 289, 0, 0}},
        /* Weights and direction. */
        {"ab:3 bc:1", {.alpha = .85}, {533, 720, 227}, {.undirected = true}},
        {"ab c", {.alpha = .85}, {20, 20, 3}, {.undirected = true}},
        {"ab:9 ac ba ca", {.alpha = .85}, {900, 781, 169}},
        {"ab:1 ba:0", {.alpha = .85}, {20, 37}},
        {"ab:1e308 ac:1e308 ba ca", {.alpha = .85}, {36, 19, 19}},
        {"ab:5e-324 ac:5e-324 ba ca", {.alpha = .85}, {36, 19, 19}},
        {"ab:1e308 ac:1e308", {.alpha = .85}, {36, 19, 19}, {.undirected = true}},
        {"ab:1e100 cd:1e-100", {.alpha = .85}, {1, 1, 1, 1}, {.undirected = true}},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        specimen s = specimen_parse(cases[k].links);
        s.problem = cases[k].problem;
        s.options = cases[k].options;
        long double truth[5];
        for (size_t i = 0; i < COUNT(truth); i++) {
            truth[i] = cases[k].ratios[i];
        }
        trial_run(*state, &s, (perron_settings){0}, with_sum_one(truth, s.nodes));
        specimen_clear(&s);
    }
}

/* With every jump to node 0, the k-th node round a ring scores in proportion to αᵏ. */
static void ring(const perron_method *method, uint32_t n, uint32_t stride, double alpha) {
    specimen s = {"a ring", n, .problem = {alpha, .from = &(uint32_t){0}, .from_count = 1}};
    long double *truth = room_for(n, sizeof *truth);
    for (uint32_t k = 0; k < n; k++) {
        specimen_link(&s, k, (k + stride) % n, 1);
        truth[k * stride % n] = powl(alpha, k);
    }
    trial_run(method, &s, (perron_settings){0}, with_sum_one(truth, n));
    free(truth);
    specimen_clear(&s);
}

/* The k-th node along a path scores in proportion to 1 + α + … + αᵏ. */
static void path(const perron_method *method, uint32_t n, double alpha) {
    specimen s = {"a path", n, .problem = {alpha}};
    long double *truth = room_for(n, sizeof *truth);
    for (uint32_t k = 0; k < n; k++) {
        truth[n - 1 - k] = 1 - powl(alpha, k + 1);
        if (k > 0) {
            specimen_link(&s, k, k - 1, 1);
        }
    }
    trial_run(method, &s, (perron_settings){0}, with_sum_one(truth, n));
    free(truth);
    specimen_clear(&s);
}

/* Each of p nodes that link both ways with q others scores in proportion to 1 + αq ÷ p. */
static void two_sides(const perron_method *method, uint32_t p, uint32_t q, double alpha) {
    specimen s = {"two sides", p + q, .options.undirected = true, .problem = {alpha}};
    long double *truth = room_for(s.nodes, sizeof *truth);
    for (uint32_t i = 0; i < s.nodes; i++) {
        truth[i] = 1 + alpha * (i < p ? (long double)q / p : (long double)p / q);
        for (uint32_t j = p; i < p && j < s.nodes; j++) {
            specimen_link(&s, i, j, 1);
        }
    }
    assert_true(trial_run(method, &s, (perron_settings){0}, with_sum_one(truth, s.nodes)));
    free(truth);
    specimen_clear(&s);
}

void closed_forms(void **state) {
    const double alphas[] = {0.3, 0.85, 0.99};
    for (size_t k = 0; k < COUNT(alphas); k++) {
        ring(*state, 50, 1, alphas[k]);
        ring(*state, 50, 49, alphas[k]);
        ring(*state, 301, 100, alphas[k]);
        path(*state, 400, alphas[k]);
        two_sides(*state, 1, 40, alphas[k]);
        two_sides(*state, 17, 23, alphas[k]);
    }
}

/* A plain sum along the hub's row would be wrong in the eleventh digit. The hub keeps what it gets,
 * so that iterations are few, or sends it back for a method that needs symmetry. */
void hub_with_a_million_links(void **state) {
    const perron_method *method = *state;
    bool both_ways = method->traits & PERRON_SYMMETRIC_ONLY;
    specimen s = {"a hub", LEAVES + 1, .options.undirected = both_ways, .problem = {0.99}};
    long double alpha = s.problem.alpha;
    long double *truth = room_for(s.nodes, sizeof *truth);
    truth[0] = (1 + alpha * LEAVES) / s.nodes / (both_ways ? 1 + alpha : 1);
    for (uint32_t i = both_ways; i < s.nodes; i++) {
        specimen_link(&s, i, 0, 1);
        truth[i] = i ? (1 - truth[0]) / LEAVES : truth[0];
    }
    trial t = trial_open(method, &s, (perron_settings){.max_seconds = 1});
    if (t.solver) {
        trial_solve(&t, (perron_control){.tolerance = 1e-11});
        trial_check_answer(&t, truth);
    }
    trial_close(&t);
    free(truth);
    specimen_clear(&s);
}

void bad_problems_are_refused(void **state) {
    const double zeros[] = {0, 0};
    const double negative[] = {2, -1};
    const double endless[] = {1, INFINITY};
    const double fine[] = {1, 2};
    const uint32_t nodes[] = {0, 2};
    const struct {
        const char *message;
        perron_problem problem;
        perron_control control;
    } cases[] = {
        {"alpha must be from 0 to 1", {.alpha = 1.5}},
        {"alpha must be from 0 to 1", {.alpha = -0.1}},
        {"alpha must be from 0 to 1", {.alpha = NAN}},
        {"teleport vector is all zero", {.teleport = zeros}},
        {"teleport vector gives node '1' the weight -1", {.teleport = negative}},
        {"dangling vector gives node '1' the weight inf", {.dangling = endless}},
        {"cannot teleport to node 2", {.from = nodes, .from_count = 2}},
        {"one way only", {.teleport = fine, .from = nodes, .from_count = 1}},
        {"one way only", {.dangling = fine, .dangling_uniform = true}},
        {"start vector is all zero", {0}, {.start = zeros}},
        {"must be positive", {0}, {.tolerance = -1}},
        {"must be positive", {0}, {.max_passes = NAN}},
    };
    specimen s = specimen_parse("ab ba");
    trial t = trial_open(*state, &s, (perron_settings){0});
    for (size_t k = 0; k < COUNT(cases); k++) {
        s.problem = cases[k].problem;
        assert_int_equal(trial_try(&t, cases[k].control), PERRON_BAD_INPUT);
        EXPECT_TEXT(t.error.message, cases[k].message);
    }
    s.problem = perron_default_problem(); /* the solver is none the worse */
    trial_solve(&t, (perron_control){0});
    trial_check_answer(&t, (const long double[]){0.5, 0.5});
    trial_close(&t);
    specimen_clear(&s);
}
