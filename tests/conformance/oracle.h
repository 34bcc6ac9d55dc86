/* PageRank in long double, from the edge list, with none of the library's code. */
#ifndef PERRON_TESTS_ORACLE_H
#define PERRON_TESTS_ORACLE_H

#include "specimen.h"

/* The scores of a small graph, which the caller frees. α may be 1 if there is one closed class. */
long double *oracle_scores(const specimen *s);

/* ‖Gx − x‖₁. */
double oracle_residual(const specimen *s, const double *x);

/* The same for many problems on one specimen's graph, which is prepared once. */
typedef struct chain oracle;
oracle *oracle_new(const specimen *s);
void oracle_free(oracle *o);
double oracle_residual_in(oracle *o, const perron_problem *problem, const double *x);

/* ‖x − truth‖₁. */
double oracle_distance(const double *x, const long double *truth, uint32_t nodes);

#endif
