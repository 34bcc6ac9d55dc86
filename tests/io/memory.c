/* Failed allocations that the small samples do not reach. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/conformance/allocator.h"
#include "tests/io/suite.h"

static perron_status read_text(const void *text, perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status =
        perron_read_memory(text, strlen(text), "large", NULL, &graph, NULL, error);
    perron_graph_free(graph);
    return status;
}

void test_large_files_without_memory(void **state) {
    (void)state;
    enum {
        LINES = 140000
    };
    char *text = malloc(LINES * sizeof "1 99 2\n");
    char *at = text;
    for (int k = 0; k < LINES; k++) {
        at += sprintf(at, "%d %d 2\n", k % 7, k % 10);
    }
    fail_each_allocation(read_text, text);
    free(text);
}

static perron_status read_side_files(const void *path, perron_error *error) {
    static const char links[] = "a b\nb a\n";
    perron_read_options options = {.nodes = path};
    perron_graph *graph = NULL;
    double weights[3];
    uint32_t *nodes = NULL;
    size_t count = 0;
    perron_status status =
        perron_read_memory(links, strlen(links), "g", &options, &graph, NULL, error);
    status = status ? status : perron_read_vector(path, NULL, graph, weights, error);
    status = status ? status : perron_read_node_list(path, "UTF-8", graph, &nodes, &count, error);
    free(nodes);
    perron_graph_free(graph);
    return status;
}

void test_side_files_without_memory(void **state) {
    (void)state;
    char path[] = "/tmp/perron-test-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, "b\nc\na\n", 6), 6);
    close(file);
    fail_each_allocation(read_side_files, path);
    unlink(path);
}
