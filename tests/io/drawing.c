/* Writes a graph out as the tables of samples spell it, and compares. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "perron/links.h"
#include "tests/conformance/allocator.h"
#include "tests/io/suite.h"

static void draw_node(FILE *out, const perron_graph *graph, uint32_t node) {
    const perron_links *links = perron_graph_links(graph);
    perron_label_buffer buffer;
    fprintf(out, "%s%s", node ? " " : "", perron_graph_label(graph, node, &buffer));
    char joint = '>';
    for (uint32_t target = 0; target < links->nodes; target++) {
        for (uint64_t k = links->start[target]; k < links->start[target + 1]; k++) {
            if (links->source[k] == node) {
                fprintf(out, "%c%s", joint, perron_graph_label(graph, target, &buffer));
                joint = ',';
                if (perron_link_weight(links, k) != 1) {
                    fprintf(out, ":%g", links->weight[k]);
                }
            }
        }
    }
}

char *draw_graph(const perron_graph *graph) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    for (uint32_t node = 0; node < perron_graph_nodes(graph); node++) {
        draw_node(out, graph, node);
    }
    fclose(out);
    return text;
}

static perron_status read_sample(const sample *file, perron_graph **graph, perron_summary *summary,
                                 perron_error *error) {
    return perron_read_memory(file->text, file->size ? file->size : strlen(file->text),
                              file->name ? file->name : "graph.txt", &file->options, graph, summary,
                              error);
}

static perron_status read_and_free(const void *file, perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status = read_sample(file, &graph, NULL, error);
    perron_graph_free(graph);
    return status;
}

static bool gives_its_outcome(const sample *file) {
    perron_graph *graph = NULL;
    perron_summary summary;
    perron_error error;
    if (read_sample(file, &graph, &summary, &error)) {
        bool expected = file->outcome[0] == '!' && strstr(error.message, file->outcome + 1);
        if (!expected) {
            print_error("%s\nexpected %s\nrefused  %s\n\n", file->text, file->outcome,
                        error.message);
        }
        return expected;
    }
    char *drawn = draw_graph(graph);
    perron_summary_line line = perron_summarise(graph, &summary);
    bool expected =
        strcmp(drawn, file->outcome) == 0 && (!file->summary || strstr(line.text, file->summary));
    if (!expected) {
        print_error("%s\nexpected %s\nread     %s\n%s\n\n", file->text, file->outcome, drawn,
                    line.text);
    }
    free(drawn);
    perron_graph_free(graph);
    return expected;
}

void check_samples(const sample *samples) {
    size_t wrong = 0;
    for (const sample *file = samples; file->text; file++) {
        wrong += !gives_its_outcome(file);
    }
    assert_int_equal(wrong, 0);
    for (const sample *file = samples; file->text; file++) {
        if (file->outcome[0] != '!') {
            fail_each_allocation(read_and_free, file);
        }
    }
}
