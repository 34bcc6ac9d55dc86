/* The step of the Arnoldi process that the Krylov methods with a basis share. */
#ifndef PERRON_SOLVERS_GRAM_SCHMIDT_H
#define PERRON_SOLVERS_GRAM_SCHMIDT_H

#include <math.h>

#include "perron/method.h"

/* What is left of a vector after orthogonalisation, below which it is rounding noise. */
#define PERRON_BREAKDOWN 1e-15

/* `basis` holds j + 1 orthonormal vectors end to end, and then one more. Makes that one orthonormal
 * too, by modified Gram–Schmidt, with its coefficients in h[0 … j + 1]. Returns false at a
 * breakdown: it lay in the span of the others. */
static inline bool perron_orthonormalise(const perron_equation *equation, double *basis, size_t j,
                                         double *h) {
    size_t n = equation->links->nodes;
    double *next = basis + (j + 1) * n;
    for (size_t i = 0; i <= j; i++) {
        h[i] = perron_dot(equation, basis + i * n, next);
        perron_combine(equation, 1, next, -h[i], basis + i * n, next);
    }
    h[j + 1] = sqrt(perron_dot(equation, next, next));
    if (!(h[j + 1] >= PERRON_BREAKDOWN)) {
        return false;
    }
    perron_multiply(equation, 1 / h[j + 1], next, next);
    return true;
}

#endif
