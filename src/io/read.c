/* Reads plain edge lists: `source target [weight]`, separated by blanks. */
#include "perron/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

const char *const perron_input_names[] = {"auto", "edges", "adjacency", "matrix", "mtx", "mat",
                                          "smat", "gml",   "graphml",   "pajek",  NULL};
const char *const perron_header_names[] = {"auto", "yes", "no", NULL};
const char *const perron_sources_names[] = {"auto", "rows", "columns", NULL};

static int next_record(FILE *file, char field[3][1024]) {
    char line[4096];
    while (fgets(line, sizeof line, file)) {
        int count = sscanf(line, "%1023s %1023s %1023s", field[0], field[1], field[2]);
        if (count > 0 && field[0][0] != '#' && field[0][0] != '%') {
            return count;
        }
    }
    return 0;
}

static perron_status cannot_open(const char *name, perron_error *error) {
    return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", name, strerror(errno));
}

static perron_status read_edges(FILE *file, const char *name, const perron_read_options *options,
                                perron_graph **graph, perron_summary *summary,
                                perron_error *error) {
    *graph = NULL;
    if (!file) {
        return cannot_open(name, error);
    }
    perron_labels *labels = NULL;
    perron_status status = perron_labels_text(&labels, error);
    uint32_t *ends[2] = {0};
    double *weight = NULL;
    size_t room[3] = {0};
    size_t links = 0;
    bool weighted = false;
    char field[3][1024];
    for (int count = 0; !status && (count = next_record(file, field)); links++) {
        if (count < 2) {
            status = PERRON_FAIL(error, PERRON_BAD_INPUT, "%s: a link needs two nodes", name);
        }
        for (int k = 0; k < 2 && !status; k++) {
            uint32_t *grown = perron_grow(ends[k], &room[k], links + 1, sizeof *grown);
            ends[k] = grown ? grown : ends[k];
            status = grown ? perron_labels_intern(labels, field[k], strlen(field[k]), grown + links,
                                                  error)
                           : PERRON_OUT_OF_MEMORY(error);
        }
        double *grown = perron_grow(weight, &room[2], links + 1, sizeof *grown);
        if (!grown) {
            status = PERRON_OUT_OF_MEMORY(error);
            break;
        }
        weight = grown;
        weight[links] = count > 2 ? strtod(field[2], NULL) : 1;
        weighted |= count > 2;
    }
    if (status) {
        perron_labels_free(labels);
    } else {
        perron_edges edges = {perron_labels_count(labels), links, ends[0], ends[1],
                              weighted ? weight : NULL};
        status = perron_graph_new(&edges, labels, options ? &options->graph : NULL, graph, error);
    }
    if (summary) {
        *summary = (perron_summary){.input = PERRON_INPUT_EDGES};
    }
    free(ends[0]);
    free(ends[1]);
    free(weight);
    (void)fclose(file);
    return status;
}

perron_status perron_read(const char *path, const perron_read_options *options,
                          perron_graph **graph, perron_summary *summary, perron_error *error) {
    FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    return read_edges(file, path, options, graph, summary, error);
}

perron_status perron_read_memory(const void *data, size_t size, const char *name,
                                 const perron_read_options *options, perron_graph **graph,
                                 perron_summary *summary, perron_error *error) {
    return read_edges(fmemopen((void *)data, size, "r"), name, options, graph, summary, error);
}

perron_status perron_read_vector(const char *path, const char *encoding, const perron_graph *graph,
                                 double *weights, perron_error *error) {
    (void)encoding;
    FILE *file = fopen(path, "re");
    if (!file) {
        return cannot_open(path, error);
    }
    memset(weights, 0, perron_graph_nodes(graph) * sizeof *weights);
    perron_status status = PERRON_OK;
    char field[3][1024];
    for (int count = 0; !status && (count = next_record(file, field));) {
        uint32_t node = 0;
        status = perron_labels_find(perron_graph_labels(graph), field[0], strlen(field[0]), &node,
                                    error);
        if (!status) {
            weights[node] += count > 1 ? strtod(field[1], NULL) : 1;
        }
    }
    (void)fclose(file);
    return status;
}

perron_status perron_read_node_list(const char *path, const char *encoding,
                                    const perron_graph *graph, uint32_t **nodes, size_t *count,
                                    perron_error *error) {
    (void)encoding;
    *nodes = NULL;
    *count = 0;
    FILE *file = fopen(path, "re");
    if (!file) {
        return cannot_open(path, error);
    }
    perron_status status = PERRON_OK;
    char field[3][1024];
    for (size_t room = 0; !status && next_record(file, field);) {
        uint32_t *grown = perron_grow(*nodes, &room, *count + 1, sizeof *grown);
        *nodes = grown ? grown : *nodes;
        status = grown ? perron_labels_find(perron_graph_labels(graph), field[0], strlen(field[0]),
                                            grown + (*count)++, error)
                       : PERRON_OUT_OF_MEMORY(error);
    }
    (void)fclose(file);
    return status;
}
