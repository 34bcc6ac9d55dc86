/* The equation in exact fractions, by FLINT, for the solver `exact` and for worked calculations.
 *
 * A double stands for the fraction that someone would have meant by it: 0.85 is 17/20, and the
 * double nearest a third is 1/3. FLINT ends the process if it runs out of memory, so callers must
 * keep to small graphs. */
#ifndef PERRON_SOLVERS_FRACTIONS_H
#define PERRON_SOLVERS_FRACTIONS_H

#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpz.h>

#include "core/library.h"
#include "perron/method.h"

/* clang-format off */
#define FLINT_FUNCTIONS(X) \
    X(flint_cleanup) X(fmpz_sizeinbase) \
    X(fmpq_init) X(fmpq_clear) X(fmpq_set) X(fmpq_set_si) X(fmpq_get_d) X(fmpq_get_str) \
    X(fmpq_add) X(fmpq_sub) X(fmpq_mul) X(fmpq_div) X(fmpq_addmul) X(fmpq_submul) \
    X(fmpq_mul_2exp) X(fmpq_div_2exp) \
    X(fmpq_mat_init) X(fmpq_mat_clear) X(fmpq_mat_set)  X(fmpq_mat_solve)
/* clang-format on */
PERRON_LIBRARY(flint, FLINT, FLINT_FUNCTIONS)

/* Vectors are matrices of one column. */
typedef struct perron_fractions {
    const flint_api *flint;
    slong n;
    fmpq_t alpha;
    fmpq_mat_t weights;    /* A: entry (i, j) is the weight of the link from j to i */
    fmpq_mat_t out_weight; /* A's column sums */
    fmpq_mat_t teleport, dangling;
} perron_fractions;

void perron_fractions_init(perron_fractions *f, const flint_api *flint,
                           const perron_equation *equation);

/* Call this after clearing all other FLINT numbers: it also empties this thread's FLINT caches. */
void perron_fractions_clear(perron_fractions *f);

static inline fmpq *perron_entry(const fmpq_mat_struct *matrix, slong i, slong j) {
    return fmpq_mat_entry(matrix, i, j);
}

/* From a double to the fraction that it stands for, and back to the nearest double. */
void perron_fraction_set(const perron_fractions *f, fmpq_t out, double value);
double perron_fraction_value(const perron_fractions *f, const fmpq_t fraction);

/* Sets `out`, which has n rows, to the vector scaled to sum 1. */
void perron_fractions_vector(const perron_fractions *f, perron_distribution vector, fmpq_mat_t out);
void perron_fractions_normalise(const perron_fractions *f, fmpq_mat_t vector);

/* Entry (i, j) of P, which is 0 in a dangling column; of P + u·dᵀ; and of G. */
typedef void perron_fraction_entry(const perron_fractions *f, slong i, slong j, fmpq_t out);
perron_fraction_entry perron_fraction_of_p, perron_fraction_of_filled_p, perron_fraction_of_g;

/* Sets x, which has n rows, to the answer. Returns false if α = 1 and there is more than one. */
bool perron_fractions_solve(const perron_fractions *f, fmpq_mat_t x);

#endif
