/* What the page may call; page/engine.ts is the other side. A model is one graph. A call that
 * returns a status leaves either a list of doubles in model_results, or a model_message. */
#ifndef PERRON_PLAYGROUND_MODULE_H
#define PERRON_PLAYGROUND_MODULE_H

#include "core/problem.h"

typedef struct model {
    perron_graph *graph;
    perron_problem problem; /* owns its vectors */
    perron_equation equation;
    perron_jump_vectors jumps;
    struct walk *walk;

    double *results;
    size_t count, capacity;
    perron_error error;
} model;

/* Adds to the results. Like the page around it, the module gives up if memory runs out. */
void put_numbers(model *m, const void *numbers, size_t count);
#define PUT(m, ...)                                                                                \
    put_numbers((m), (const double[]){__VA_ARGS__},                                                \
                sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* A vector of zeros with an entry for each node, to be freed. */
double *new_vector(const model *m);

double distance(const model *m, const double *x, const double *y); /* ‖x − y‖₁ */

void walk_free(struct walk *walk);

#pragma GCC visibility push(default)

model *model_new(void);
void model_free(model *m);
const char *model_message(const model *m);
const double *model_results(const model *m);

/* Returns the number of results, and starts a new list. */
size_t model_take(model *m);

/* `names` has a zero after each, and `links` rows of source, target and weight. v is NULL for
 * uniform, and u for v. */
perron_status model_load(model *m, uint32_t nodes, const char *names, uint32_t count,
                         const double *links, const double *v, const double *u);

/* Sets α for the calls below. */
perron_status model_damp(model *m, double alpha);

/* The error bound, then the scores. */
perron_status model_solve(model *m);

/* The power method's iterates 0 … steps. */
perron_status model_iterates(model *m, uint32_t steps);

/* For each node: its entry of x, rank, in-degree rank, in-degree and out-degree. */
perron_status model_standings(model *m, const double *x);

/* A perron_node_flow for each node, then a perron_link_flow for each link, by target and source. */
perron_status model_flows(model *m, const double *x);

/* Passes and error of each iterate of power (0), Gauss–Seidel (1) or BiCGSTAB (2). */
perron_status model_race(model *m, uint32_t runner, const double *answer, uint32_t max_passes);

/* A, P and G for each entry, column by column. */
perron_status model_matrices(model *m);

/* For each node: the chance of the likeliest path to it, and the node before it there, or −1. */
perron_status model_paths(model *m, uint32_t from);

/* Starts a surfer afresh. */
perron_status model_start_walk(model *m, uint32_t seed);

/* Takes steps. Gives the last one's source, target and perron_move, the steps in all, the distance
 * of the visit frequencies from `answer`, and then those frequencies. */
perron_status model_walk(model *m, uint32_t steps, const double *answer);

#pragma GCC visibility pop

#endif
