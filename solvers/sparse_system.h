/* I − αP in the compressed form that SuiteSparse reads. */
#ifndef PERRON_SOLVERS_SPARSE_SYSTEM_H
#define PERRON_SOLVERS_SPARSE_SYSTEM_H

#include <SuiteSparse_config.h>

#include "perron/method.h"

/* Stored by rows, each in order and with its diagonal entry. SuiteSparse reads columns, so what it
 * sees is the transpose. */
typedef struct perron_sparse_system {
    SuiteSparse_long *start;
    SuiteSparse_long *index;
    double *value;
} perron_sparse_system;

/* Lays out the pattern. Clear the result, after a failure too. */
perron_status perron_sparse_system_new(const perron_links *links, perron_sparse_system *system,
                                       perron_error *error);
void perron_sparse_system_clear(perron_sparse_system *system);

/* Sets the values to I − αP. With `symmetric`, sets them to (I − αP)D = D − αA, where A holds the
 * weights and D the out-weights, or 1 where a node dangles. */
void perron_sparse_system_fill(const perron_links *links, double alpha, bool symmetric,
                               perron_sparse_system *system);

static inline double perron_out_weight_or_1(const perron_links *links, uint32_t i) {
    return links->share[i] > 0 ? 1 / links->share[i] : 1;
}

#endif
