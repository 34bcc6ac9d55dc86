/* A graph's life in the module, and the way results leave it. */
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "playground/module/module.h"

static void *needed(void *block) {
    if (!block) {
        __builtin_trap();
    }
    return block;
}

void put_numbers(model *m, const void *numbers, size_t count) {
    m->results = needed(perron_grow(m->results, &m->capacity, m->count + count, sizeof(double)));
    memcpy(m->results + m->count, numbers, count * sizeof(double));
    m->count += count;
}

double *new_vector(const model *m) {
    return needed(perron_allocate_zeroed(perron_graph_nodes(m->graph), sizeof(double)));
}

double distance(const model *m, const double *x, const double *y) {
    perron_combine(&m->equation, 1, x, -1, y, m->equation.scratch);
    return perron_norm1(&m->equation, m->equation.scratch);
}

model *model_new(void) {
    return needed(calloc(1, sizeof(model)));
}

void model_free(model *m) {
    walk_free(m->walk);
    perron_graph_free(m->graph);
    free((void *)m->problem.teleport);
    free((void *)m->problem.dangling);
    free(m->equation.scratch);
    free(m->jumps.teleport);
    free(m->jumps.dangling);
    free(m->results);
    free(m);
}

const char *model_message(const model *m) {
    return m->error.message;
}

const double *model_results(const model *m) {
    return m->results;
}

size_t model_take(model *m) {
    size_t count = m->count;
    m->count = 0;
    return count;
}

static perron_status read_names(uint32_t nodes, const char *names, perron_labels **labels,
                                perron_error *error) {
    perron_status status = perron_labels_text(labels, error);
    for (uint32_t i = 0; i < nodes && !status; i++, names += strlen(names) + 1) {
        status = perron_labels_append(*labels, names, strlen(names), error);
    }
    if (status) {
        perron_labels_free(*labels);
    }
    return status;
}

static const double *copy_of(const model *m, const double *vector) {
    return vector ? memcpy(new_vector(m), vector, perron_graph_nodes(m->graph) * sizeof *vector)
                  : NULL;
}

perron_status model_load(model *m, uint32_t nodes, const char *names, uint32_t count,
                         const double *links, const double *v, const double *u) {
    perron_labels *labels = NULL;
    perron_status status = read_names(nodes, names, &labels, &m->error);
    if (status) {
        return status;
    }
    uint32_t *source = needed(perron_allocate(count, sizeof *source));
    uint32_t *target = needed(perron_allocate(count, sizeof *target));
    double *weight = needed(perron_allocate(count, sizeof *weight));
    bool weighted = false;
    for (uint32_t k = 0; k < count; k++, links += 3) {
        source[k] = (uint32_t)links[0];
        target[k] = (uint32_t)links[1];
        weight[k] = links[2];
        weighted |= weight[k] != 1;
    }
    const perron_edges edges = {nodes, count, source, target, weighted ? weight : NULL};
    status = perron_graph_new(&edges, labels, NULL, &m->graph, &m->error);
    free(source);
    free(target);
    free(weight);
    if (!status) {
        m->problem = (perron_problem){.teleport = copy_of(m, v), .dangling = copy_of(m, u)};
        m->equation =
            (perron_equation){.links = perron_graph_links(m->graph), .scratch = new_vector(m)};
    }
    return status;
}

perron_status model_damp(model *m, double alpha) {
    m->problem.alpha = alpha;
    return perron_pose(m->graph, &m->problem, &m->jumps, &m->equation, &m->error);
}
