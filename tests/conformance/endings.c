/* Every run ends, says why, and returns scores that its bound covers. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/table.h"
#include "suite.h"

typedef struct bench {
    specimen specimen;
    trial trial;
    long double *truth;
} bench;

static trial *open_bench(bench *b, const perron_method *method, double alpha) {
    b->specimen = specimen_for(method);
    b->specimen.problem.alpha = alpha;
    b->trial = trial_open(method, &b->specimen, (perron_settings){0});
    b->truth = oracle_scores(&b->specimen);
    return &b->trial;
}

static void solve_on(bench *b, perron_control control) {
    trial_solve(&b->trial, control);
    trial_check_bound(&b->trial, b->truth);
}

static void close_bench(bench *b) {
    free(b->truth);
    trial_close(&b->trial);
    specimen_clear(&b->specimen);
}

void unreachable_tolerance_ends(void **state) {
    const double tolerances[] = {5e-15, 1e-17, 1e-300};
    bench b;
    const trial *t = open_bench(&b, *state, 0.85);
    for (size_t k = 0; k < COUNT(tolerances); k++) {
        solve_on(&b, (perron_control){.tolerance = tolerances[k]});
        assert_int_not_equal(t->report.outcome, PERRON_CONVERGED);
        if (!(t->method->traits & PERRON_RANDOM)) {
            assert_int_equal(t->report.outcome, PERRON_STALLED);
            EXPECT_TEXT(t->report.reason, "double precision");
            EXPECT(t->report.error_bound < 1e-13 && t->report.passes < 10000,
                   "a bound of %g after %g passes", t->report.error_bound, t->report.passes);
        }
    }
    close_bench(&b);
}

/* Iteration may be too slow here, but a factorisation has no excuse. */
void alpha_next_to_one_ends(void **state) {
    const double gaps[] = {1e-6, 1e-12};
    for (size_t k = 0; k < COUNT(gaps); k++) {
        bench b;
        const trial *t = open_bench(&b, *state, 1 - gaps[k]);
        solve_on(&b, (perron_control){.max_passes = 1000});
        if (t->method->traits & PERRON_NO_ITERATES) {
            trial_check_answer(t, b.truth);
        }
        close_bench(&b);
    }
}

void limits_on_passes(void **state) {
    bench b;
    const trial *t = open_bench(&b, *state, 0.99);
    for (int halves = 1; halves < 80; halves += 1 + halves / 8) {
        solve_on(&b, (perron_control){.max_passes = halves / 2.0});
        EXPECT(t->report.outcome != PERRON_STALLED, "within %g passes: %s", halves / 2.0,
               t->report.reason);
        assert_true(halves > 1 || t->report.outcome == PERRON_LIMIT);
    }
    close_bench(&b);
}

/* With a second dangling vector, the first of the two solves may be the one that is cut short. */
void a_limit_on_the_first_half_is_no_stall(void **state) {
    (void)state;
    specimen s = specimen_parse("ab cd de ec ed");
    s.problem = (perron_problem){
        .alpha = 0.999, .from = &(uint32_t){0}, .from_count = 1, .dangling_uniform = true};
    trial t = trial_open(&perron_jacobi_method, &s, (perron_settings){0});
    trial_solve(&t, (perron_control){.max_passes = 2000});
    assert_int_equal(t.report.outcome, PERRON_LIMIT);
    EXPECT_TEXT(t.report.reason, "passes");
    trial_close(&t);
    specimen_clear(&s);
}

/* The limit has passed before the first iteration ends, however fast the machine. */
void limit_on_time(void **state) {
    bench b;
    const trial *t = open_bench(&b, *state, 0.99);
    solve_on(&b, (perron_control){.max_seconds = 1e-12, .tolerance = 1e-30});
    assert_int_equal(t->report.outcome, PERRON_LIMIT);
    EXPECT_TEXT(t->report.reason, "time");
    assert_true(t->report.iterations <= 1);
    close_bench(&b);
}

static bool cancel_when_due(void *polls_left) {
    return --*(int *)polls_left <= 0;
}

void cancellation(void **state) {
    bench b;
    trial *t = open_bench(&b, *state, 0.99);
    for (int due = 1; due <= 2; due++) {
        int polls_left = due;
        const perron_control control = {.fixed_steps = true,
                                        .steps = 1000,
                                        .cancelled = cancel_when_due,
                                        .context = &polls_left};
        assert_int_equal(trial_try(t, control), PERRON_CANCELLED);
        assert_true(t->report.iterations <= (uint64_t)due);
    }
    solve_on(&b, (perron_control){0});
    trial_check_answer(t, b.truth);
    close_bench(&b);
}

/* Steps go on past the answer, where Krylov methods break down, and must do it no harm. */
void fixed_steps(void **state) {
    const uint64_t steps[] = {0, 1, 2, 7, 300};
    const char *const graphs[] = {"ab ba bc cb cd dc bd db e", "ab ba"};
    for (size_t g = 0; g < COUNT(graphs); g++) {
        specimen s = specimen_parse(graphs[g]);
        long double *truth = oracle_scores(&s);
        trial t = trial_open(*state, &s, (perron_settings){0});
        for (size_t k = 0; k < COUNT(steps); k++) {
            trial_solve(
                &t, (perron_control){.fixed_steps = true, .steps = steps[k], .max_passes = 1e5});
            trial_check_bound(&t, truth);
            assert_int_equal(t.report.iterations, steps[k]);
            if (steps[k] == 0) {
                EXPECT_NEAR(t.scores[1], 1.0 / s.nodes, 1e-16);
            }
        }
        trial_check_answer(&t, truth);
        trial_close(&t);
        free(truth);
        specimen_clear(&s);
    }
}

typedef struct rule_watch {
    perron_rule rule;
    double tolerance;
    int times_met;
} rule_watch;

static void count_times_met(void *context, const perron_iterate *iterate) {
    rule_watch *watch = context;
    double measure = watch->rule == PERRON_STOP_ON_STEP ? iterate->step : iterate->residual;
    watch->times_met += measure <= watch->tolerance;
}

/* A run stops at the first iterate that meets the rule. */
void other_stopping_rules(void **state) {
    bench b;
    const trial *t = open_bench(&b, *state, 0.9);
    for (int rule = PERRON_STOP_ON_RESIDUAL; rule <= PERRON_STOP_ON_STEP; rule++) {
        for (int norm = PERRON_NORM_1; norm <= PERRON_NORM_MAX; norm++) {
            rule_watch watch = {(perron_rule)rule, 1e-7};
            solve_on(&b, (perron_control){.tolerance = watch.tolerance,
                                          .rule = watch.rule,
                                          .norm = (perron_norm)norm,
                                          .trace = count_times_met,
                                          .context = &watch});
            assert_int_equal(watch.times_met, t->report.outcome == PERRON_CONVERGED);
            assert_true(watch.times_met || (t->method->traits & PERRON_RANDOM));
            EXPECT_NEAR(t->report.residual, oracle_residual(&b.specimen, t->scores), 2e-15);
        }
    }
    close_bench(&b);
}

/* Rounding holds the residual of a plain iteration above what the tolerance needs. */
void periodic_graphs_converge(void **state) {
    const char *const graphs[] = {"ab ba bc cb", "ab bc ca da", "ab bc cd de ef fg ga ha"};
    for (size_t k = 0; k < 2 * COUNT(graphs); k++) {
        specimen s = specimen_parse(graphs[k / 2]);
        s.problem.alpha = k % 2 ? 0.9999 : 0.999;
        long double *truth = oracle_scores(&s);
        trial_run(*state, &s, (perron_settings){0}, truth);
        free(truth);
        specimen_clear(&s);
    }
}
