/* The comparison as a library: a caller's own methods, cancelling, and a lack of memory. */
#include "perron/compare.h"
#include "perron/method.h"
#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

/* Claims that the start is the answer. */
static perron_status idle(void *state, const perron_equation *equation, double *x,
                          perron_monitor *monitor, perron_error *error) {
    (void)state, (void)equation, (void)error;
    while (perron_monitor_next(monitor, x, 0, 1)) {
    }
    return PERRON_OK;
}

static perron_status give_up(const perron_setup *setup, void **state, perron_error *error) {
    (void)setup, (void)state;
    return PERRON_FAIL(error, PERRON_FAILED, "no pivot");
}

static const perron_method idle_method = {.name = "idle", .run = idle};
static const perron_method broken_method = {.name = "broken", .analyse = give_up, .run = idle};

static perron_status compare_on(const char *links, perron_plan plan,
                                void (*inspect)(const perron_run *runs), perron_error *error) {
    specimen s = specimen_parse(links);
    perron_subject subject = {"test", specimen_graph(&s)};
    plan.subjects = &subject;
    plan.subject_count = 1;
    perron_comparison *comparison = NULL;
    perron_status status = perron_compare(&plan, &comparison, error);
    if (!status) {
        size_t count = 0;
        inspect(perron_comparison_runs(comparison, &count));
    }
    perron_comparison_free(comparison);
    perron_graph_free((perron_graph *)subject.graph);
    specimen_clear(&s);
    return status;
}

static void inspect_bad_methods(const perron_run *runs) {
    assert_string_equal(perron_run_status(&runs[0]), "failed");
    assert_string_equal(runs[0].note, "no pivot");
    assert_string_equal(perron_run_status(&runs[1]), "stalled");
    /* The truth is (686, 380, 703) ÷ 1769, in which no node has its place in the order a, b, c. */
    EXPECT_NEAR(runs[1].error, 2 * (1.0 / 3 - 380.0 / 1769), 1e-15);
    assert_int_equal(runs[1].top, 3);
    assert_int_equal(runs[1].agreeing, 0);
    assert_int_equal(runs[1].repeats, 4);
}

static void exposes_bad_methods(void **state) {
    (void)state;
    const perron_entrant entrants[] = {{"broken", &broken_method}, {"idle", &idle_method}};
    const perron_plan plan = {.entrants = entrants, .entrant_count = 2, .repeats = 4};
    assert_int_equal(compare_on("ab ac bc ca", plan, inspect_bad_methods, NULL), PERRON_OK);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void can_be_cancelled(void **state) {
    (void)state;
    const perron_plan plan = {.control.cancelled = always};
    assert_int_equal(compare_on("ab ac bc ca", plan, inspect_bad_methods, NULL), PERRON_CANCELLED);
}

static void reads_settings(void **state) {
    (void)state;
    perron_entrant entrant;
    const perron_settings defaults = {.threads = 3, .subspace = 5};
    assert_int_equal(
        perron_entrant_parse("gmres:1.5:precondition:seed=9", &defaults, &entrant, NULL),
        PERRON_OK);
    const perron_settings *got = &entrant.settings;
    assert_true(got->threads == 3 && got->subspace == 5 && got->relaxation == 1.5 &&
                got->precondition && got->seed == 9);
    const char *const wrong[] = {
        "arnoldi:",        "arnoldi:2.5",   "arnoldi:0",          "arnoldi:nan",
        "arnoldi:size=4",  "arnoldi:seed",  "arnoldi:4x",         ":4",
        "power:threads=0", "power:seed=-1", "power:relaxation=2", "power:1.1"};
    for (size_t k = 0; k < COUNT(wrong); k++) {
        EXPECT(perron_entrant_parse(wrong[k], NULL, &entrant, NULL) == PERRON_BAD_INPUT, "took %s",
               wrong[k]);
    }
}

static void ignore(void *context, const perron_sample *sample) {
    (void)context, (void)sample;
}

/* A solver that runs out of memory gets a row, which is turned into a failure here. */
static perron_status compare_and_trace(const void *context, perron_error *error) {
    perron_comparison *comparison = NULL;
    perron_status status = perron_compare(context, &comparison, error);
    size_t count = 0;
    const perron_run *run = status ? NULL : perron_comparison_runs(comparison, &count);
    if (run) {
        status = run->status ? PERRON_FAIL(error, run->status, "%s", run->note)
                             : perron_run_trace(comparison, run, ignore, NULL, error);
    }
    perron_comparison_free(comparison);
    return status;
}

static void survives_a_lack_of_memory(void **state) {
    (void)state;
    specimen s = specimen_parse("ab ac bc ca");
    const perron_subject subject = {"test", specimen_graph(&s)};
    const perron_entrant entrant = {"idle", &idle_method};
    const perron_plan plan = {&subject, 1, .entrants = &entrant, .entrant_count = 1, .repeats = 1};
    fail_each_allocation(compare_and_trace, &plan);
    perron_graph_free((perron_graph *)subject.graph);
    specimen_clear(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exposes_bad_methods),
        cmocka_unit_test(can_be_cancelled),
        cmocka_unit_test(reads_settings),
        cmocka_unit_test(survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
