/* test_conformance [METHOD [TEST]] runs the suite on every method in the table, or on one. TEST may
 * hold wildcards. PERRON_SOAK=N in the environment draws N times as many random problems. */
#include <string.h>

#include "suite.h"

static int test_method(const perron_method *method, const char *wanted) {
    if (wanted && strcmp(wanted, method->name) != 0) {
        return 0;
    }
#define WITH_METHOD(name) cmocka_unit_test_prestate(name, (void *)method),
    const struct CMUnitTest tests[] = {TESTS_OF_EVERY_METHOD(WITH_METHOD)};
    print_message("\n%s\n", method->name);
    int failures = cmocka_run_group_tests_name(method->name, tests, NULL, NULL);
    if (failures) {
        print_error("the method that failed is %s\n", method->name);
    }
    return failures;
}

int main(int argc, char **argv) {
    const char *wanted = argc > 1 ? argv[1] : NULL;
    if (argc > 2) {
        cmocka_set_test_filter(argv[2]);
    }
#define ALONE(name) cmocka_unit_test(name),
    const struct CMUnitTest tests[] = {TESTS_OF_ONE_METHOD(ALONE)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += test_method(&callers_own_method, wanted);
    bool found = !wanted || strcmp(wanted, callers_own_method.name) == 0;
    for (const perron_method *const *method = perron_methods(); *method; method++) {
        failures += test_method(*method, wanted);
        found = found || strcmp(wanted, (*method)->name) == 0;
    }
    if (!found) {
        print_error("there is no method %s in the table\n", wanted);
    }

    return failures > 0 || !found;
}
