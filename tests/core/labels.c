/* The names of nodes. */
#include <stdio.h>
#include <string.h>

#include "perron/labels.h"
#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"

/* The node, or −1. */
static long find(const perron_labels *labels, const char *name) {
    uint32_t node = 0;
    return perron_labels_find(labels, name, strlen(name), &node, NULL) ? -1L : (long)node;
}

static void numbers_with_gaps(void **state) {
    (void)state;
    const uint64_t numbers[] = {0, 2, 9, UINT64_MAX};
    const char *const strangers[] = {"1", "10", "02", "+2", "2 ", "", "-0", "18446744073709551616"};
    perron_labels *labels = NULL;
    assert_int_equal(perron_labels_numbers(numbers, COUNT(numbers), &labels, NULL), PERRON_OK);
    perron_label_buffer buffer;
    assert_string_equal(perron_labels_get(labels, 3, &buffer), "18446744073709551615");
    for (uint32_t i = 0; i < COUNT(numbers); i++) {
        assert_int_equal(find(labels, perron_labels_get(labels, i, &buffer)), i);
    }
    for (size_t k = 0; k < COUNT(strangers); k++) {
        assert_int_equal(find(labels, strangers[k]), -1);
    }
    assert_int_equal(perron_labels_append(labels, "a", 1, NULL), PERRON_BAD_INPUT);
    perron_labels_free(labels);
    assert_int_equal(perron_labels_numbers((const uint64_t[]){3, 3}, 2, &labels, NULL),
                     PERRON_BAD_INPUT);
}

/* Interns each name twice, and checks that it is node k both times. */
static perron_status fill(perron_labels **labels, uint32_t count, perron_error *error) {
    perron_status status = perron_labels_text(labels, error);
    for (uint32_t k = 0; !status && k < 2 * count; k++) {
        char name[32];
        uint32_t node = 0;
        int length = snprintf(name, sizeof name, "página/%u", k % count);
        status = perron_labels_intern(*labels, name, (size_t)length, &node, error);
        assert_true(status || node == k % count);
    }
    return status;
}

/* So many that some 32-bit hashes collide. */
static void text_is_found_again(void **state) {
    (void)state;
    perron_labels *labels = NULL;
    assert_int_equal(fill(&labels, 200000, NULL), PERRON_OK);
    assert_int_equal(perron_labels_count(labels), 200000);
    assert_string_equal(perron_labels_get(labels, 1234, &(perron_label_buffer){0}), "página/1234");
    assert_int_equal(find(labels, "página/77"), 77);
    assert_int_equal(find(labels, "página/"), -1);
    perron_labels_free(labels);
}

static void a_shared_name_is_ambiguous(void **state) {
    (void)state;
    const char *const names[] = {"twin", "", "twin"};
    perron_labels *labels = NULL;
    assert_int_equal(perron_labels_text(&labels, NULL), PERRON_OK);
    for (size_t k = 0; k < COUNT(names); k++) {
        assert_int_equal(perron_labels_append(labels, names[k], strlen(names[k]), NULL), PERRON_OK);
    }
    assert_int_equal(perron_labels_count(labels), 3);
    assert_int_equal(find(labels, ""), 1);
    perron_error error;
    assert_int_equal(perron_labels_find(labels, "twin", 4, &(uint32_t){0}, &error),
                     PERRON_BAD_INPUT);
    EXPECT_TEXT(error.message, "several nodes are called 'twin'");
    perron_labels_free(labels);
}

static perron_status make_both_kinds(const void *context, perron_error *error) {
    perron_labels *text = NULL;
    perron_labels *numbers = NULL;
    perron_status status = fill(&text, 300, error);
    status = status ? status : perron_labels_numbers(context, 2, &numbers, error);
    perron_labels_free(text);
    perron_labels_free(numbers);
    return status;
}

static void labels_may_run_out_of_memory(void **state) {
    (void)state;
    fail_each_allocation(make_both_kinds, (const uint64_t[]){1, 5});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_with_gaps),
        cmocka_unit_test(text_is_found_again),
        cmocka_unit_test(a_shared_name_is_ambiguous),
        cmocka_unit_test(labels_may_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
