/* A PageRank calculation, set out as one would on paper. See docs/explain.md. */
#ifndef PERRON_EXPERIMENTS_EXPLAIN_H
#define PERRON_EXPERIMENTS_EXPLAIN_H

#include "io/write/writer.h"
#include "perron/solve.h"

enum {
    PERRON_EXPLAIN_MAX_NODES = 20, /* for matrices, iterates and fractions */
    PERRON_EXPLAIN_MAX_STEPS = 1000,
    PERRON_EXPLAIN_MAX_EXACT_STEPS = 50,
    PERRON_EXPLAIN_MAX_DIGITS = 10000, /* in an iterate's denominator */
};

typedef enum perron_explained_method {
    PERRON_EXPLAIN_POWER,
    PERRON_EXPLAIN_GAUSS_SEIDEL,
    PERRON_EXPLAIN_JACOBI,
} perron_explained_method;

typedef struct perron_explain_options {
    bool calculation; /* show the matrices, the iterates, the system and the ranking */
    perron_explained_method method;
    uint64_t steps;
    const double *start;  /* a weight for each node; NULL for v */
    const uint32_t *node; /* whose equation to show; NULL for none */
    uint64_t top;         /* rows in a list of ranks, links or classes */
    bool exact;           /* fractions in place of decimals */
    bool latex;           /* a LaTeX document, to a writer in the aligned format */
} perron_explain_options;

/* Describes the graph's structure, and then what the options ask for. */
perron_status perron_explain(const perron_graph *graph, const perron_problem *problem,
                             const perron_explain_options *options, perron_writer *writer,
                             perron_error *error);

#endif
