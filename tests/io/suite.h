/* Most tests of reading are rows in a table: a file, and the graph or the refusal that it gives. */
#ifndef PERRON_TESTS_IO_SUITE_H
#define PERRON_TESTS_IO_SUITE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "perron/read.h"

typedef struct sample {
    const char *text;
    /* The nodes in order, each with its targets and their weights: "a>b,c:2 b c>a".
     * Or "!", then words that the refusal must hold. */
    const char *outcome;
    perron_read_options options;
    const char *name;    /* "graph.txt" by default */
    const char *summary; /* words that the summary must hold */
    size_t size;         /* of the text, if it holds zeros */
} sample;

/* The caller frees the result. */
char *draw_graph(const perron_graph *graph);

/* Checks each, up to one with no text; then that every failed allocation is reported. */
void check_samples(const sample *samples);

void test_separators(void **state);
void test_line_ends_and_encodings(void **state);
void test_comments(void **state);
void test_labels(void **state);
void test_weights(void **state);
void test_column_names(void **state);
void test_counts(void **state);
void test_adjacency(void **state);
void test_dense_matrices(void **state);
void test_matrix_market(void **state);
void test_pajek(void **state);
void test_gml(void **state);
void test_graphml(void **state);
void test_fuzzer_findings(void **state);
void test_fast_path_agrees(void **state);
void test_decimals_are_correctly_rounded(void **state);
void test_large_files_without_memory(void **state);
void test_side_files_without_memory(void **state);

#endif
