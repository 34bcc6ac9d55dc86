/* Descriptors: those that the library has never seen, and those in its table. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "suite.h"

/* The lazy walk, x ← ¼x + ¾Gx, written with the public header alone. */
static perron_status make_room(const perron_setup *setup, void **state, perron_error *error) {
    *state = perron_allocate(setup->links->nodes, sizeof(double));
    return *state ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

static perron_status walk_lazily(void *state, const perron_equation *equation, double *x,
                                 perron_monitor *monitor, perron_error *error) {
    (void)error;
    double residual = 0;
    do {
        residual = perron_apply_google(equation, x, state);
        perron_combine(equation, 0.25, x, 0.75, state, x);
    } while (perron_monitor_next(monitor, x, residual, 1));
    return PERRON_OK;
}

const perron_method callers_own_method = {
    .name = "lazy-walk", .analyse = make_room, .run = walk_lazily, .destroy = free};

/* Claims at every step that the start is the answer. */
static perron_status boast(void *state, const perron_equation *equation, double *x,
                           perron_monitor *monitor, perron_error *error) {
    (void)state, (void)equation, (void)error;
    while (perron_monitor_next(monitor, x, 0, 1)) {
    }
    return PERRON_OK;
}

static perron_status give_up(void *state, const perron_equation *equation, double *x,
                             perron_monitor *monitor, perron_error *error) {
    (void)state, (void)monitor, (void)error;
    perron_multiply(equation, -1, x, x);
    return PERRON_OK;
}

void a_wrong_method_is_not_believed(void **state) {
    (void)state;
    const perron_method methods[] = {{"boaster", .run = boast}, {"quitter", .run = give_up}};
    specimen s = specimen_parse("ab ac bc ca");
    long double *truth = oracle_scores(&s);
    for (size_t k = 0; k < COUNT(methods); k++) {
        trial t = trial_open(&methods[k], &s, (perron_settings){0});
        trial_solve(&t, (perron_control){0});
        assert_int_equal(t.report.outcome, PERRON_STALLED);
        assert_true(trial_check_bound(&t, truth) > 0.1);
        trial_close(&t);
    }
    free(truth);
    specimen_clear(&s);
}

static char diary[16];

static void note(char stage) {
    diary[strlen(diary)] = stage;
}

static perron_status note_analyse(const perron_setup *setup, void **state, perron_error *error) {
    (void)setup, (void)error;
    note('a');
    *state = diary;
    return PERRON_OK;
}

static perron_status note_factor(void *state, double alpha, perron_error *error) {
    (void)state;
    note('f');
    return alpha > 0 ? PERRON_OK : PERRON_FAIL(error, PERRON_FAILED, "no factors");
}

static perron_status note_run(void *state, const perron_equation *equation, double *x,
                              perron_monitor *monitor, perron_error *error) {
    note('r');
    return boast(state, equation, x, monitor, error);
}

static void note_destroy(void *state) {
    (void)state;
    note('d');
}

void stages_run_only_when_needed(void **state) {
    (void)state;
    const perron_method method = {"diarist",   "",       0,           note_analyse,
                                  note_factor, note_run, note_destroy};
    const double alphas[] = {0.85, 0.85, 0.5, 0, 0.5};
    specimen s = specimen_parse("ab ba");
    trial t = trial_open(&method, &s, (perron_settings){0});
    for (size_t k = 0; k < COUNT(alphas); k++) {
        s.problem.alpha = alphas[k];
        assert_int_equal(trial_try(&t, (perron_control){0}),
                         alphas[k] > 0 ? PERRON_OK : PERRON_FAILED);
    }
    trial_close(&t);
    assert_string_equal(diary, "afrrfrffrd"); /* a failure spoils the factors that there were */
    specimen_clear(&s);
}

void the_table_is_sound(void **state) {
    (void)state;
    const perron_method *found = NULL;
    perron_error error;
    for (const perron_method *const *method = perron_methods(); *method; method++) {
        assert_int_equal(perron_method_find((*method)->name, &found, &error), PERRON_OK);
        assert_ptr_equal(found, *method);
        assert_true((*method)->run && strlen((*method)->summary) > 0);
    }
    assert_int_equal(perron_method_find("guess", &found, &error), PERRON_BAD_INPUT);
    for (const perron_method *const *method = perron_methods(); *method; method++) {
        EXPECT_TEXT(error.message, (*method)->name);
    }
}

void set_ups_are_refused_with_a_reason(void **state) {
    (void)state;
    static const struct {
        const char *method;
        perron_status status;
        const char *message;
        perron_settings settings;
    } cases[] = {
        {"dense-lu", PERRON_TOO_BIG, "0.032 GB of memory", {.max_bytes = 1e7}},
        {"dense-lu", PERRON_TOO_BIG, "auto would do", {.max_seconds = 1e-3}},
        {"umfpack", PERRON_TOO_BIG, "auto would do", {.max_bytes = 2e6}},
        {"inverse-iteration", PERRON_TOO_BIG, "inverse-iteration would need", {.max_bytes = 2e6}},
        {"exact", PERRON_TOO_BIG, "up to 1000 nodes"},
        {"cholmod", PERRON_NOT_APPLICABLE, "no equal link back"},
        {"gmres", PERRON_TOO_BIG, "memory", {.subspace = INT_MAX, .max_bytes = 1e7}},
        {"arnoldi", PERRON_TOO_BIG, "memory", {.subspace = INT_MAX, .max_bytes = 1e7}},
        {"arpack", PERRON_TOO_BIG, "memory", {.subspace = INT_MAX, .max_bytes = 1e7}},
        {"arnoldi", PERRON_BAD_INPUT, "at least 2 vectors", {.subspace = 1}},
        {"gauss-seidel", PERRON_BAD_INPUT, "between 0 and 2", {.relaxation = 2}},
        {"power", PERRON_BAD_INPUT, "threads", {.threads = -1}},
    };
    specimen s = specimen_draw(&(perron_random){1}, SCATTERED, 2000, 10000);
    perron_graph *graph = specimen_graph(&s);
    for (size_t k = 0; k < COUNT(cases); k++) {
        const perron_method *method = NULL;
        perron_solver *solver = NULL;
        perron_error error;
        assert_int_equal(perron_method_find(cases[k].method, &method, &error), PERRON_OK);
        assert_int_equal(perron_solver_new(graph, method, &cases[k].settings, &solver, &error),
                         cases[k].status);
        EXPECT_TEXT(error.message, cases[k].message);
        assert_null(solver);
    }
    perron_graph_free(graph);
    specimen_clear(&s);
}
