/* Reduced-rank extrapolation.
 *
 * The changes u₀ … u_(k−1) of k sweeps in a row are each the residual of an iterate, and the
 * iteration is linear. So weights γ with sum 1 that make ‖Σγ(j)·u(j)‖₂ least give a mixture of the
 * iterates with a residual that small. It is the iterate that GMRES would reach, but it needs no
 * orthogonalisation, and the changes can be kept as floats. */
#ifndef PERRON_AUTO_EXTRAPOLATE_H
#define PERRON_AUTO_EXTRAPOLATE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    AUTO_MAX_HISTORY = 12
};

/* Change j is changes[j · stride + slot]. */
typedef struct auto_history {
    float *changes;
    size_t stride;
    int length;
} auto_history;

/* The inner products of the changes; only the lower triangle is used. */
typedef struct auto_gram {
    double product[AUTO_MAX_HISTORY][AUTO_MAX_HISTORY];
} auto_gram;

/* Adds the products over slots begin … end − 1, which are whole slices. The history's length must
 * be a multiple of 4. */
void auto_history_products(auto_history history, size_t begin, size_t end, auto_gram *gram);

/* Finds the multiple of each change to add to the last iterate. False if there is none to trust. */
bool auto_history_steps(auto_gram *gram, int length, double steps[AUTO_MAX_HISTORY]);

/* z += gain · Σ steps(j) · u(j) on those slots. */
void auto_history_apply(auto_history history, const double *steps, const double *gain, double *z,
                        size_t begin, size_t end);

#endif
