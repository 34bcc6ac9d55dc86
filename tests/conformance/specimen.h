/* A problem as plain arrays, from which the library and the oracle each go their own way. */
#ifndef PERRON_TESTS_SPECIMEN_H
#define PERRON_TESTS_SPECIMEN_H

#include "core/random.h"
#include "perron/perron.h"

typedef struct specimen {
    char name[96]; /* for messages */
    uint32_t nodes;
    size_t count, capacity;
    uint32_t *source, *target;
    double *weight;
    bool weighted;
    perron_graph_options options;
    perron_problem problem; /* its teleport and dangling vectors are the specimen's to free */
} specimen;

void specimen_link(specimen *s, uint32_t source, uint32_t target, double weight);
void specimen_clear(specimen *s);

/* From text such as "ab bc:2.5 d": a links to b, b to c with weight 2.5, and d stands alone.
 * Node 0 is a. α is 0.85. */
specimen specimen_parse(const char *links);

typedef enum graph_shape {
    SCATTERED,   /* links between any two nodes: mixes fast */
    HUBS,        /* links that favour a few nodes at both ends */
    SITES,       /* groups of all sizes, some closed, with forward links between them */
    ONE_GIANT,   /* one slowly mixing component, with nodes that feed it and hang from it */
    NO_CYCLES,   /* every component is one node */
    RING,        /* one cycle, and any further links skip a few nodes along it */
    GRAPH_SHAPES /* how many there are */
} graph_shape;

/* About `links` edges, with no weights and α = 0.85. Half of the seeds shuffle the nodes. */
specimen specimen_draw(perron_random *random, graph_shape shape, uint32_t nodes, size_t links);

/* Gives the edges weights, a few of them zero. */
void specimen_weigh(specimen *s, perron_random *random);

/* A weight for each node, often with many zeros. The caller frees it. */
double *specimen_vector(const specimen *s, perron_random *random);

static inline bool one_in(perron_random *random, uint32_t chances) {
    return perron_random_below(random, chances) == 0;
}

perron_graph_options specimen_options(perron_random *random);

/* Gives v and u in any of their forms. The caller frees the problem's two vectors. */
void specimen_vary_jumps(const specimen *s, perron_random *random, perron_problem *problem);

perron_status specimen_build(const specimen *s, perron_graph **graph, perron_error *error);

/* The same, for a specimen that must build. */
perron_graph *specimen_graph(const specimen *s);

#endif
