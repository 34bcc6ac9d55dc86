/* Wherever a file is cut, its shares hold each link once, and errors name the right line. This
 * needs no MPI: the shares are read one after another. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/share.h"

typedef struct outcome {
    perron_builder links;
    perron_error error; /* empty if all went well */
} outcome;

static outcome read_in_shares(perron_span content, int count) {
    char path[] = "/tmp/perron-test-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, content.text, content.length), content.length);
    close(file);
    outcome found = {0};
    const perron_read_options options = {.graph.threads = 1};
    perron_share top = {path};
    perron_status status = perron_read_share(&top, &options, &found.links, &found.error);
    uint64_t lines = 0;
    for (int k = 0; !status && k < count; k++) {
        perron_share share = {path, (double)k / count, (k + 1.0) / count, lines, &top};
        status = perron_read_share(&share, &options, &found.links, &found.error);
        lines += share.lines;
    }
    unlink(path);
    return found;
}

static void every_cut_keeps_every_link(void **state) {
    (void)state;
    static const char *const files[] = {
        "10 11\n12 13\n14 15\n16 17\n",
        "10 11\n12 13\n14 15\n16 17",
        "\ufeff10\t11\r\n12\t13\r\n\r\n14\t15\r\n16\t17\r\n",
        "10 11\r12 13\r14 15\r16 17\r",
        "# 1 2\n\n#x 3 4\n10 11\n# 5 6\n12 13\n% 7 8\n14 15 # 9\n16 17\n\n\n",
        "A title\nto;from\n11;10\n\"13\";\"12\"\n15;14\n17;16\n",
        ("%%MatrixMarket matrix coordinate real general\n% 1 1 1\n99 99 4\n"
         "11 12 1\n13 14 1e0\n15 16 2\n17 18 .5"),
    };
    for (size_t f = 0; f < sizeof files / sizeof *files; f++) {
        for (int count = 1; count <= 2 * (int)strlen(files[f]); count += 1 + count / 4) {
            outcome found = read_in_shares(perron_span_of(files[f]), count);
            assert_string_equal(found.error.message, "");
            assert_int_equal(perron_builder_links(&found.links), 4);
            for (uint32_t k = 0; k < 4; k++) {
                assert_int_equal(found.links.arrays[PERRON_FROM].node[k], 10 + 2 * k);
                assert_int_equal(found.links.arrays[PERRON_TO].node[k], 11 + 2 * k);
            }
            perron_builder_free(&found.links);
        }
    }
}

/* The links k → k + 1, in CRLF. As UTF-16 they cannot be entered in the middle. */
static perron_span long_file(uint32_t links, bool utf16) {
    char *text = calloc(links + 1, 40);
    assert_non_null(text);
    size_t length = utf16 ? (size_t)sprintf(text, "\xff\xfe") : 0;
    for (uint32_t k = 0; k < links; k++) {
        char line[32];
        (void)snprintf(line, sizeof line, "%u %u\r\n", k, k + 1);
        for (const char *c = line; *c; c++, length += 1 + utf16) {
            text[length] = *c;
        }
    }
    return (perron_span){text, length};
}

static void long_files_are_shared_by_bytes_or_by_turns(void **state) {
    (void)state;
    const uint32_t links = 150000;
    for (int utf16 = 0; utf16 <= 1; utf16++) {
        perron_span file = long_file(links, utf16);
        outcome found = read_in_shares(file, 3);
        assert_int_equal(perron_builder_links(&found.links), links);
        bool *seen = calloc(links, sizeof *seen);
        assert_non_null(seen);
        for (uint32_t k = 0; k < links; k++) {
            uint32_t source = found.links.arrays[PERRON_FROM].node[k];
            assert_int_equal(found.links.arrays[PERRON_TO].node[k], source + 1);
            assert_false(seen[source]);
            seen[source] = true;
        }
        free(seen);
        perron_builder_free(&found.links);

        ((char *)file.text)[file.length - 3 * (1 + (size_t)utf16)] = 'x';
        found = read_in_shares(file, 3);
        assert_non_null(strstr(found.error.message, "line 150000: the label '15000x'"));
        perron_builder_free(&found.links);
        free((void *)file.text);
    }
}

static void what_is_not_numbered_links_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 2\n3 4\n5 6\n7 08\n", "line 4: the label '08'"},
        {"1 2\r\n# c\r\n3 4\r\n\r\n5 6\r\n7\r\n8 9\r\n", "line 6: a link needs two nodes"},
        {"a b\nb c\nc a\n", "line 1: the label 'a'"},
        {"0 1 1 0\n1 0 0 1\n1 1 0 0\n0 0 1 0\n", "the format 'matrix'"},
        {"*Vertices 2\n*Arcs\n1 2\n", "the format 'pajek'"},
        {"%%MatrixMarket matrix array real general\n1 1\n1\n", "array form"},
        {"Source,Target,Type\n1,2,Undirected\n", "line 1: a column 'type'"},
        {"2 1\n1 home\n2 away\n1 2\n", "named nodes"},
    };
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        for (int count = 1; count <= 30; count++) {
            outcome found = read_in_shares(perron_span_of(cases[c][0]), count);
            if (!strstr(found.error.message, cases[c][1])) {
                fail_msg("'%s' lacks '%s'", found.error.message, cases[c][1]);
            }
            perron_builder_free(&found.links);
        }
    }
}

static void a_field_that_is_cut_makes_no_link(void **state) {
    (void)state;
    outcome found = read_in_shares(perron_span_of("from,to,note\n1,2,a\n3,4,\"b\n5,6,c\"\n"), 40);
    assert_non_null(strstr(found.error.message, "runs over lines"));
    perron_builder_free(&found.links);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_keeps_every_link),
        cmocka_unit_test(long_files_are_shared_by_bytes_or_by_turns),
        cmocka_unit_test(what_is_not_numbered_links_is_refused),
        cmocka_unit_test(a_field_that_is_cut_makes_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
