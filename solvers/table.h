/* The table of methods. A new one is a file in this folder that defines perron_NAME_method, and a
 * line here. */
#ifndef PERRON_SOLVERS_TABLE_H
#define PERRON_SOLVERS_TABLE_H

#include "perron/method.h"

/* clang-format off */
#define PERRON_METHODS(X) \
    X(auto) \
    X(dense_lu) \
    X(umfpack) \
    X(cholmod) \
    X(exact) \
    X(power) \
    X(jacobi) \
    X(gauss_seidel) \
    X(inner_outer) \
    X(extrapolation) \
    X(inverse_iteration) \
    X(arnoldi) \
    X(arpack) \
    X(gmres) \
    X(bicgstab) \
    X(surfer)
/* clang-format on */

#define PERRON_DECLARE_METHOD(name) extern const perron_method perron_##name##_method;
PERRON_METHODS(PERRON_DECLARE_METHOD)

#endif
