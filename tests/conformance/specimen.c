#include "specimen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "checks.h"

static void *resized(void *array, size_t bytes) {
    void *block = realloc(array, bytes);
    EXPECT(block, "the test itself ran out of memory");
    return block;
}

void specimen_link(specimen *s, uint32_t source, uint32_t target, double weight) {
    if (s->count == s->capacity) {
        s->capacity = 2 * s->capacity + 16;
        s->source = resized(s->source, s->capacity * sizeof *s->source);
        s->target = resized(s->target, s->capacity * sizeof *s->target);
        s->weight = resized(s->weight, s->capacity * sizeof *s->weight);
    }
    s->source[s->count] = source;
    s->target[s->count] = target;
    s->weight[s->count++] = weight;
}

void specimen_clear(specimen *s) {
    free(s->source);
    free(s->target);
    free(s->weight);
    free((void *)s->problem.teleport);
    free((void *)s->problem.dangling);
    *s = (specimen){0};
}

static uint32_t lettered(specimen *s, char letter) {
    uint32_t node = (uint32_t)(letter - 'a');
    s->nodes = node < s->nodes ? s->nodes : node + 1;
    return node;
}

specimen specimen_parse(const char *links) {
    specimen s = {.problem = perron_default_problem()};
    (void)snprintf(s.name, sizeof s.name, "\"%s\"", links);
    for (char *at = (char *)links; *at; at += *at == ' ') {
        uint32_t source = lettered(&s, *at++);
        if (*at && *at != ' ') {
            uint32_t target = lettered(&s, *at++);
            s.weighted |= *at == ':';
            specimen_link(&s, source, target, *at == ':' ? strtod(at + 1, &at) : 1);
        }
    }
    return s;
}

static uint32_t favouring_the_first(perron_random *random, uint32_t limit) {
    return (uint32_t)(pow(perron_random_unit(random), 4) * limit);
}

static void draw_sites(specimen *s, perron_random *random, size_t degree) {
    for (uint32_t first = 0, size = 0; first < s->nodes; first += size) {
        uint32_t left = s->nodes - first;
        size = (uint32_t)pow(left, pow(perron_random_unit(random), 2));
        bool closed = perron_random_below(random, 4) == 0;
        for (size_t k = 0; k < size * degree; k++) {
            uint32_t source = first + perron_random_below(random, size);
            bool leaves = !closed && perron_random_below(random, 8) == 0;
            specimen_link(s, source, first + favouring_the_first(random, leaves ? left : size), 1);
        }
    }
}

static void draw_link(specimen *s, perron_random *random, graph_shape shape) {
    uint32_t n = s->nodes;
    uint32_t source = perron_random_below(random, n);
    uint32_t target = perron_random_below(random, n);
    if (shape == HUBS) {
        source = favouring_the_first(random, n);
        target = favouring_the_first(random, n);
    } else if (shape == ONE_GIANT && source % 10 != 0) { /* node 10k feeds, and 10k + 1 hangs */
        source += source % 10 == 1 && source + 1 < n;
        target = (source + 20 * n - 20 + perron_random_below(random, 41)) % n;
        target += target % 10 == 0 && target + 1 < n;
    } else if (shape == NO_CYCLES) {
        target = source + 1 + favouring_the_first(random, n - source);
    } else if (shape == RING) {
        source = s->count < n ? (uint32_t)s->count : source;
        target = (source + (s->count < n ? 1 : 2 + target % 5)) % n;
    }
    if (target < n) {
        specimen_link(s, source, target, 1);
    }
}

static void shuffle_nodes(specimen *s, perron_random *random) {
    uint32_t *name = room_for(s->nodes, sizeof *name);
    for (uint32_t i = 0; i < s->nodes; i++) {
        uint32_t other = perron_random_below(random, i + 1);
        name[i] = name[other];
        name[other] = i;
    }
    for (size_t k = 0; k < s->count; k++) {
        s->source[k] = name[s->source[k]];
        s->target[k] = name[s->target[k]];
    }
    free(name);
}

specimen specimen_draw(perron_random *random, graph_shape shape, uint32_t nodes, size_t links) {
    specimen s = {.nodes = nodes, .problem = perron_default_problem()};
    (void)snprintf(s.name, sizeof s.name, "shape %d with %u nodes", shape, nodes);
    if (shape == SITES) {
        draw_sites(&s, random, links / nodes);
    }
    for (size_t k = 0; shape != SITES && k < links; k++) {
        draw_link(&s, random, shape);
    }
    if (perron_random_below(random, 2)) {
        shuffle_nodes(&s, random);
    }
    return s;
}

void specimen_weigh(specimen *s, perron_random *random) {
    uint32_t kind = perron_random_below(random, 3); /* counts, fractions, or all magnitudes */
    s->weighted = true;
    for (size_t k = 0; k < s->count; k++) {
        double unit = perron_random_unit(random);
        double weight = kind == 0 ? floor(1 + 5 * unit) : kind == 1 ? unit : pow(1e6, 2 * unit - 1);
        s->weight[k] = perron_random_below(random, 16) ? weight : 0;
    }
}

double *specimen_vector(const specimen *s, perron_random *random) {
    double *vector = room_for(s->nodes, sizeof *vector);
    double filled = 0.5 * perron_random_below(random, 3);
    for (uint32_t i = 0; i < s->nodes; i++) {
        vector[i] = perron_random_unit(random) < filled ? 10 * perron_random_unit(random) : 0;
    }
    vector[perron_random_below(random, s->nodes)] = 3;
    return vector;
}

perron_graph_options specimen_options(perron_random *random) {
    perron_graph_options options = {.transpose = one_in(random, 4)};
    options.undirected = one_in(random, 4);
    options.ignore_weights = one_in(random, 8);
    options.count_duplicates = one_in(random, 3);
    options.drop_self_loops = one_in(random, 3);
    return options;
}

void specimen_vary_jumps(const specimen *s, perron_random *random, perron_problem *problem) {
    static const uint32_t listed[] = {0, 2, 0};
    uint32_t teleport = perron_random_below(random, 4);
    uint32_t dangling = perron_random_below(random, 4);
    problem->teleport = teleport == 0 ? specimen_vector(s, random) : NULL;
    problem->from = listed;
    problem->from_count = teleport != 1 ? 0 : s->nodes > 2 ? COUNT(listed) : 1;
    problem->dangling = dangling == 0 ? specimen_vector(s, random) : NULL;
    problem->dangling_uniform = dangling == 1;
}

perron_status specimen_build(const specimen *s, perron_graph **graph, perron_error *error) {
    const perron_edges edges = {s->nodes, s->count, s->source, s->target,
                                s->weighted ? s->weight : NULL};
    return perron_graph_new(&edges, NULL, &s->options, graph, error);
}

perron_graph *specimen_graph(const specimen *s) {
    perron_graph *graph = NULL;
    perron_error error;
    EXPECT(specimen_build(s, &graph, &error) == PERRON_OK, "%s: %s", s->name, error.message);
    return graph;
}
