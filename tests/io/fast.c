/* The fast paths must give what the general ones do. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "io/numbers.h"
#include "perron/links.h"
#include "tests/io/suite.h"

typedef struct recipe {
    const char *prefix; /* of each id */
    uint64_t spread;    /* between ids */
    const char *separator, *line_end;
    bool weighted, undirected;
    size_t lines;
    const char *header; /* if there is one, rows are numbered, in quotes if it has any */
} recipe;

/* A line that begins with a space is left to the general path. */
static perron_graph *read_made_file(const recipe *how, const char *indent, int threads) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    perron_random random = {how->lines};
    fputs(how->header ? how->header : "", out);
    for (size_t k = 0; k < how->lines; k++) {
        if (how->header) {
            const char *quote = strchr(how->header, '"') ? "\"" : "";
            fprintf(out, "%s%s%zu%s%s", indent, quote, k, quote, how->separator);
        }
        uint64_t from = perron_random_below(&random, 2000) * how->spread;
        uint64_t to = perron_random_below(&random, 1 + (uint32_t)k % 2000) * how->spread;
        fprintf(out, "%s%s%" PRIu64 "%s%s%" PRIu64, indent, how->prefix, from, how->separator,
                how->prefix, to);
        if (how->weighted) {
            fprintf(out, "%s%.*g", how->separator, 1 + (int)(k % 18),
                    perron_random_unit(&random) * 1000);
        }
        fprintf(out, "%s%s", how->line_end, k % 20011 == 20010 ? "# a pause\n" : "");
    }
    fclose(out);
    perron_read_options options = {.graph = {.undirected = how->undirected, .threads = threads}};
    perron_graph *graph = NULL;
    perron_error error;
    if (perron_read_memory(text, size, "made", &options, &graph, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    free(text);
    return graph;
}

static void assert_same_graph(const perron_graph *a, const perron_graph *b) {
    const perron_links *x = perron_graph_links(a);
    const perron_links *y = perron_graph_links(b);
    assert_int_equal(x->nodes, y->nodes);
    assert_memory_equal(x->start, y->start, (x->nodes + 1) * sizeof *x->start);
    assert_memory_equal(x->source, y->source, x->count * sizeof *x->source);
    assert_int_equal(!x->weight, !y->weight);
    if (x->weight) {
        assert_memory_equal(x->weight, y->weight, x->count * sizeof *x->weight);
    }
    for (uint32_t node = 0; node < x->nodes; node++) {
        perron_label_buffer left;
        perron_label_buffer right;
        assert_string_equal(perron_graph_label(a, node, &left),
                            perron_graph_label(b, node, &right));
        for (uint64_t k = x->start[node] + 1; k < x->start[node + 1]; k++) {
            assert_true(x->source[k - 1] < x->source[k]);
        }
    }
}

void test_fast_path_agrees(void **state) {
    (void)state;
    static const recipe recipes[] = {
        {"", 1, " ", "\n", .lines = 150000},
        {"", 1, " ", "\n", .undirected = true, .lines = 150000},
        {"", 1, ",", "\n", .weighted = true, .lines = 30000, .header = ",from,to,weight\n"},
        {"n", 1, ",", "\n", .lines = 30000, .header = "\"\",\"from\",\"to\"\n"},
        {"", 54321, "\t", "\r\n", .lines = 60000},
        {"", 9227000000000001, ", ", "\r", .lines = 30000},
        {"", 3, ",", "\n", .weighted = true, .lines = 60000},
        {"http://é.example/#", 7, " ", " \n", .lines = 30000},
        {"page ", 1, "|", "\r\n", .weighted = true, .lines = 30000},
    };
    for (size_t k = 0; k < sizeof recipes / sizeof *recipes; k++) {
        perron_graph *general = read_made_file(&recipes[k], " ", 1);
        perron_graph *fast = read_made_file(&recipes[k], "", 3);
        assert_same_graph(general, fast);
        assert_int_equal(perron_graph_describe(fast)->links + perron_graph_describe(fast)->repeats,
                         recipes[k].lines);
        perron_graph_free(general);
        perron_graph_free(fast);
    }
}

static void assert_read_as_strtod_does(const char *text) {
    double value = 0;
    if (!perron_parse_number(perron_span_of(text), &value) || value != strtod(text, NULL)) {
        fail_msg("%s was read as %.17g", text, value);
    }
}

void test_decimals_are_correctly_rounded(void **state) {
    (void)state;
    perron_random random = {1};
    char text[64];
    for (int k = 0; k < 100000; k++) {
        double value = perron_random_unit(&random) * pow(10, k % 61 - 30);
        snprintf(text, sizeof text, k % 2 ? "%.*g" : "%.*e", 1 + k % 20, value);
        assert_read_as_strtod_does(text);
        /* Next to half way between two doubles, where rounding twice goes wrong. */
        snprintf(text, sizeof text, "%.18Le", ((long double)value + nextafter(value, 1e99)) / 2);
        assert_read_as_strtod_does(text);
    }
    assert_read_as_strtod_does("9007199254740993");
    assert_read_as_strtod_does("18446744073709551617");
    assert_read_as_strtod_does("0.000000000000000000001234567890123456789");
    assert_read_as_strtod_does("4.9e-324");
}
