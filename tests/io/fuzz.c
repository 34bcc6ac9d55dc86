/* A libFuzzer target for the parsers that are our own. The first two bytes choose the options, and
 * the rest is the file; what follows a form feed is also read as a list of nodes and as a vector.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "perron/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static perron_read_options options_from(const uint8_t *data) {
    static const perron_input inputs[] = {
        PERRON_INPUT_AUTO,   PERRON_INPUT_EDGES,   PERRON_INPUT_ADJACENCY,
        PERRON_INPUT_MATRIX, PERRON_INPUT_MTX,     PERRON_INPUT_SMAT,
        PERRON_INPUT_PAJEK,  PERRON_INPUT_GRAPHML, PERRON_INPUT_GML};
    static const char *const columns[] = {NULL, NULL, "2,1,4", "a,b"};
    static const char *const weights[] = {NULL, NULL, "ignore", "w"};
    return (perron_read_options){
        .graph = {.undirected = data[1] & 16, .threads = 1},
        .input = inputs[data[0] % 9],
        .header = data[0] / 9 % 3,
        .sources = data[0] / 81 % 3,
        .columns = columns[data[1] % 4],
        .weights = weights[data[1] / 4 % 4],
        .encoding = data[1] & 32 ? "UTF-8" : NULL,
    };
}

/* Other people's parsers are fuzzed by them, and a true claim of millions of nodes is only slow. */
static bool worth_reading(const char *text, size_t size, perron_input input) {
    size_t run = 0;
    for (size_t k = 0; k <= size; k++) {
        bool digit = k < size && text[k] >= '0' && text[k] <= '9';
        if (!digit && run > 5 && run < 11) {
            return false;
        }
        run = digit ? run + (run || text[k] != '0') : 0;
    }
    return input || !memmem(text, size, "MAT-file", 8);
}

static void read_side_file(const char *path, const perron_graph *graph) {
    double *weights = malloc(perron_graph_nodes(graph) * sizeof *weights);
    uint32_t *nodes = NULL;
    size_t count = 0;
    perron_error error;
    perron_read_vector(path, NULL, graph, weights, &error);
    perron_read_node_list(path, NULL, graph, &nodes, &count, &error);
    free(nodes);
    free(weights);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    perron_read_options options = options_from(data);
    const char *text = (const char *)data + 2;
    size -= 2;
    if (!worth_reading(text, size, options.input)) {
        return 0;
    }
    const char *side = memchr(text, '\f', size);
    size_t length = side ? (size_t)(side - text) : size;
    int file = side ? memfd_create("side", 0) : -1;
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    if (side && write(file, side + 1, size - length - 1) < 0) {
        abort();
    }
    options.nodes = side && data[1] & 64 ? path : NULL;
    perron_graph *graph = NULL;
    perron_summary summary;
    perron_error error = {""};
    if (perron_read_memory(text, length, "fuzz", &options, &graph, &summary, &error)) {
        if (graph || !error.message[0] || strchr(error.message, '\x1b')) {
            abort();
        }
    } else if (strchr(perron_summarise(graph, &summary).text, '\x1b')) {
        abort();
    } else if (side) {
        read_side_file(path, graph);
    }
    perron_graph_free(graph);
    if (side) {
        close(file);
    }
    return 0;
}
