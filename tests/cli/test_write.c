/* The parts of the writers that no command line reaches. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/write/escape.h"
#include "io/write/output.h"
#include "io/write/writer.h"

int __real_open(const char *path, int flags, mode_t mode);
int __wrap_open(const char *path, int flags, mode_t mode);

/* In this program, every file system lacks O_TMPFILE. */
int __wrap_open(const char *path, int flags, mode_t mode) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return __real_open(path, flags, mode);
}

typedef struct scratch {
    char folder[32];
    char path[48];
} scratch;

static scratch new_scratch(void) {
    scratch place = {"/tmp/perron-test-XXXXXX"};
    assert_non_null(mkdtemp(place.folder));
    snprintf(place.path, sizeof place.path, "%s/out", place.folder);
    return place;
}

/* Checks the file's text, and that nothing is beside it. */
static void expect_only(const scratch *place, const char *expected) {
    char text[512] = "";
    FILE *file = fopen(place->path, "r");
    assert_non_null(file);
    assert_int_equal(fread(text, 1, sizeof text - 1, file), strlen(expected));
    fclose(file);
    assert_string_equal(text, expected);
    assert_int_equal(unlink(place->path), 0);
    assert_int_equal(rmdir(place->folder), 0);
}

static void replaces_only_when_complete(void **state) {
    (void)state;
    scratch place = new_scratch();
    perron_output kept;
    perron_output dropped;
    assert_int_equal(perron_output_open(place.path, &kept, NULL), PERRON_OK);
    assert_int_equal(perron_output_open(place.path, &dropped, NULL), PERRON_OK);
    fputs("whole", kept.stream);
    fputs("half", dropped.stream);
    assert_int_not_equal(access(place.path, F_OK), 0);
    assert_int_equal(perron_output_close(&kept, PERRON_OK, NULL), PERRON_OK);
    assert_int_equal(perron_output_close(&dropped, PERRON_FAILED, NULL), PERRON_FAILED);
    expect_only(&place, "whole");
}

static void expect_written(perron_write_format format, const char *expected) {
    static const perron_column columns[] = {
        {"k", "name"}, {"x", .style = 'f', .digits = 1}, {"ok", .hidden = true}, {0}};
    scratch place = new_scratch();
    perron_writer *writer = NULL;
    assert_int_equal(perron_writer_open(place.path, format, &writer, NULL), PERRON_OK);
    perron_write_list(writer, "none");
    perron_write_end(writer);
    perron_write_table(writer, "rows", columns);
    perron_write_row(writer,
                     (perron_cell[]){perron_text("a\xff"), perron_real(0.26), perron_truth(1)});
    perron_write_row(writer, (perron_cell[]){perron_text("b\nc"), perron_real(NAN), perron_none()});
    perron_write_end(writer);
    perron_write_note(writer, "note %s", "\x1b");
    assert_int_equal(perron_writer_close(writer, PERRON_OK, NULL), PERRON_OK);
    expect_only(&place, expected);
}

static void writes_each_format(void **state) {
    (void)state;
    expect_written(PERRON_WRITE_TABLE, "name      x\n"
                                       "a\\xff   0.3\n"
                                       "b\\x0ac    -\n"
                                       "note \\x1b\n");
    expect_written(PERRON_WRITE_CSV, "k,x,ok\na\xff,0.26,true\n\"b\nc\",,\n");
    expect_written(PERRON_WRITE_JSON, "{\n"
                                      "  \"none\": [],\n"
                                      "  \"rows\": [\n"
                                      "    {\"k\": \"a\\ufffd\", \"x\": 0.26, \"ok\": true},\n"
                                      "    {\"k\": \"b\\u000ac\", \"x\": null, \"ok\": null}\n"
                                      "  ]\n"
                                      "}\n");
}

static void measures_broken_text(void **state) {
    (void)state;
    assert_int_equal(perron_put_visible(NULL, "\xe6\x9d"), 8);      /* cut short */
    assert_int_equal(perron_put_visible(NULL, "\xed\xa0\x80"), 12); /* a surrogate */
    assert_int_equal(perron_put_visible(NULL, "\xc0\x9b"), 8);      /* an overlong escape */
}

static void bounds_round_up(void **state) {
    (void)state;
    perron_number_buffer buffer;
    assert_string_equal(perron_format_bound(1.2000001e-10, &buffer), "1.3e-10");
    assert_string_equal(perron_format_bound(9.91e-11, &buffer), "1.0e-10");
    assert_string_equal(perron_format_bound(0.25, &buffer), "2.5e-01");
    assert_string_equal(perron_format_rounded(1.21, 'f', 1, &buffer), "1.2");
}

static void exact_numbers_read_back(void **state) {
    (void)state;
    perron_number_buffer buffer;
    assert_string_equal(perron_format_exact(0.85, &buffer), "0.85");
    assert_string_equal(perron_format_exact(1e-10, &buffer), "1e-10");
    assert_string_equal(perron_format_count(UINT64_MAX, &buffer), "18446744073709551615");
    unsigned short seed[3] = {1};
    for (int exponent = -1074; exponent <= 1024; exponent++) {
        double value = ldexp(erand48(seed), exponent);
        assert_true(strtod(perron_format_exact(value, &buffer), NULL) == value);
    }
    for (int k = 1; k < 20000; k++) {
        char typed[32];
        snprintf(typed, sizeof typed, "%.*g", 1 + k % 12, ldexp(erand48(seed), -(k % 99)));
        assert_string_equal(perron_format_exact(strtod(typed, NULL), &buffer), typed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replaces_only_when_complete), cmocka_unit_test(writes_each_format),
        cmocka_unit_test(measures_broken_text),        cmocka_unit_test(bounds_round_up),
        cmocka_unit_test(exact_numbers_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
