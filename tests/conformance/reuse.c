/* What came before, and what goes on beside it, must not change a solve. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "allocator.h"
#include "suite.h"

static void expect_same_run(const trial *a, const trial *b) {
    assert_memory_equal(a->scores, b->scores, a->specimen->nodes * sizeof(double));
    assert_int_equal(a->report.outcome, b->report.outcome);
    assert_int_equal(a->report.iterations, b->report.iterations);
    EXPECT_NEAR(a->report.passes, b->report.passes, 0);
    assert_true(a->report.error_bound == b->report.error_bound);
}

static void compare_with_fresh(const perron_method *method, specimen *s, size_t problem_count) {
    const perron_settings settings = {.threads = 3};
    double *v = specimen_vector(s, &(perron_random){1});
    double *u = specimen_vector(s, &(perron_random){2});
    const perron_problem problems[] = {{.alpha = .85},
                                       {.alpha = .5, .teleport = v},
                                       {.alpha = .5, .dangling = u},
                                       {.alpha = .95, .teleport = u, .dangling = v},
                                       {.alpha = 0},
                                       {.alpha = .85}};
    trial reused = trial_open(method, s, settings);
    for (size_t k = 0; reused.solver && k < problem_count && k < COUNT(problems); k++) {
        s->problem = problems[k];
        trial fresh = trial_open(method, s, settings);
        trial_solve(&reused, (perron_control){.max_passes = 3, .start = u}); /* leaves a mess */
        trial_solve(&reused, (perron_control){.tolerance = 1e-8});
        trial_solve(&fresh, (perron_control){.tolerance = 1e-8});
        expect_same_run(&reused, &fresh);
        trial_close(&fresh);
    }
    s->problem = perron_default_problem();
    trial_close(&reused);
    free(v);
    free(u);
}

/* Bit for bit, also where the graph is large enough for threads to race. */
void reuse_equals_a_fresh_solve(void **state) {
    specimen s = specimen_for(*state);
    compare_with_fresh(*state, &s, SIZE_MAX);
    specimen_clear(&s);
    bool tuned = is_tuned(*state);
    for (int shape = SCATTERED; shape < (tuned ? GRAPH_SHAPES : 1); shape++) {
        s = specimen_draw(&(perron_random){3}, (graph_shape)shape, 10000, tuned ? 90000 : 40000);
        compare_with_fresh(*state, &s, tuned ? 2 : 1);
        specimen_clear(&s);
    }
}

void warm_starts(void **state) {
    const perron_method *method = *state;
    specimen s = specimen_for(method);
    double *poor = specimen_vector(&s, &(perron_random){4});
    trial t = trial_open(method, &s, (perron_settings){0});
    for (int two_vectors = 0; two_vectors < 2; two_vectors++) {
        s.problem.dangling = two_vectors ? specimen_vector(&s, &(perron_random){5}) : NULL;
        long double *truth = oracle_scores(&s);
        trial_solve(&t, (perron_control){.start = poor});
        trial_check_answer(&t, truth);
        double cold = t.report.passes;
        for (uint32_t i = 0; i < s.nodes; i++) {
            t.scores[i] = 1e200 * (double)truth[i]; /* any scale, and in the output array */
        }
        trial_solve(&t, (perron_control){.start = t.scores});
        trial_check_answer(&t, truth);
        EXPECT((method->traits & PERRON_RANDOM) || t.report.passes <= fmax(4, 0.75 * cold),
               "%g passes from the answer, against %g from afar", t.report.passes, cold);
        free(truth);
    }
    free(poor);
    trial_close(&t);
    specimen_clear(&s);
}

typedef struct onlooker {
    const long double *truth;
    uint32_t nodes;
    uint64_t calls;
    perron_iterate last;
    bool sound;
} onlooker;

static void look(void *context, const perron_iterate *iterate) {
    onlooker *seen = context;
    seen->sound &=
        iterate->iteration == seen->calls++ && iterate->passes >= seen->last.passes &&
        (iterate->iteration == 0) == (bool)isnan(iterate->step) &&
        oracle_distance(iterate->scores, seen->truth, seen->nodes) <= iterate->error_bound;
    seen->last = *iterate;
}

void tracing_changes_nothing(void **state) {
    specimen s = specimen_for(*state);
    for (int variant = 0; variant < 2; variant++) {
        s.problem.dangling = variant ? specimen_vector(&s, &(perron_random){5}) : NULL;
        long double *truth = oracle_scores(&s);
        onlooker seen = {truth, s.nodes, .sound = true};
        trial plain = trial_open(*state, &s, (perron_settings){.precondition = variant});
        trial traced = trial_open(*state, &s, (perron_settings){.precondition = variant});
        trial_solve(&plain, (perron_control){0});
        trial_solve(&traced, (perron_control){.trace = look, .context = &seen});
        expect_same_run(&plain, &traced);
        assert_true(seen.sound);
        assert_int_equal(seen.calls, traced.report.iterations + 1);
        EXPECT_NEAR(seen.last.error_bound, traced.report.error_bound, 0);
        trial_close(&plain);
        trial_close(&traced);
        free(truth);
    }
    specimen_clear(&s);
}

typedef struct rival {
    trial own;
    const trial *alone;
    bool agreed;
} rival;

/* Makes the solves interleave, even on one core. */
static bool doze_at_first(void *polls) {
    if ((*(int *)polls)++ < 8) {
        usleep(100);
    }
    return false;
}

static void *solve_repeatedly(void *argument) {
    rival *r = argument;
    for (int repeat = 0; repeat < 5; repeat++) {
        const perron_control control = {.cancelled = doze_at_first, .context = &(int){0}};
        r->agreed &=
            trial_try(&r->own, control) == PERRON_OK &&
            memcmp(r->own.scores, r->alone->scores, r->own.specimen->nodes * sizeof(double)) == 0;
    }
    return NULL;
}

void concurrent_solves_agree(void **state) {
    specimen s = specimen_for(*state);
    trial alone = trial_open(*state, &s, (perron_settings){0});
    trial_solve(&alone, (perron_control){0});
    rival rivals[4];
    pthread_t threads[COUNT(rivals)];
    for (size_t k = 0; k < COUNT(rivals); k++) {
        rivals[k] = (rival){trial_open(*state, &s, (perron_settings){0}), &alone, true};
    }
    for (size_t k = 0; k < COUNT(rivals); k++) {
        assert_int_equal(pthread_create(&threads[k], NULL, solve_repeatedly, &rivals[k]), 0);
    }
    bool agreed = true;
    for (size_t k = 0; k < COUNT(rivals); k++) {
        pthread_join(threads[k], NULL);
        agreed &= rivals[k].agreed;
        trial_close(&rivals[k].own);
    }
    assert_true(agreed);
    trial_close(&alone);
    specimen_clear(&s);
}

typedef struct errand {
    const perron_method *method;
    const perron_graph *graph;
    const perron_problem *problems; /* two of them */
    perron_control control;
    double *scores;
} errand;

static perron_status solve_from_scratch(const void *context, perron_error *error) {
    const errand *job = context;
    const perron_settings settings = {.threads = 2, .precondition = true};
    perron_solver *solver = NULL;
    perron_report reports[2];
    perron_status status = perron_solver_new(job->graph, job->method, &settings, &solver, error);
    if (!status) {
        status = perron_solve_many(solver, job->problems, COUNT(reports), &job->control,
                                   job->scores, reports, error);
    }
    perron_solver_free(solver);
    return status;
}

static void starve(const perron_method *method, specimen s, double alpha, perron_control control) {
    double *u = specimen_vector(&s, &(perron_random){6});
    perron_graph *graph = specimen_graph(&s);
    const perron_problem problems[] = {
        {.85, .from = &(uint32_t){0}, .from_count = 1, .dangling = u}, {alpha}};
    double *scores = room_for(COUNT(problems) * s.nodes, sizeof *scores);
    fail_each_allocation(solve_from_scratch, &(errand){method, graph, problems, control, scores});
    free(scores);
    perron_graph_free(graph);
    free(u);
    specimen_clear(&s);
}

void each_allocation_may_fail(void **state) {
    const perron_control thorough = {
        .tolerance = 1e-30, .max_passes = 60, .rule = PERRON_STOP_ON_RESIDUAL};
    starve(*state, specimen_for(*state), 0.9, thorough);
    starve(*state, specimen_parse("ab ba bc cb d"), 1, thorough);
    if (*state == &callers_own_method) { /* at α = 1, one method stands for all */
        starve(*state, specimen_draw(&(perron_random){8}, RING, 900, 1000), 1, thorough);
    }
    for (int shape = HUBS; is_tuned(*state) && shape <= ONE_GIANT; shape++) {
        starve(*state, specimen_draw(&(perron_random){8}, (graph_shape)shape, 6000, 60000), 0.5,
               (perron_control){.tolerance = 1e-3});
    }
}
