/* Refusals that stand in for the methods that this build leaves out (see cmake/Parts.cmake). */
#include "parts.h"
#include "solvers/eigenvalues.h"
#include "solvers/table.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* It keeps its place in the table, so that a comparison shows it as skipped, and why. */
#define ABSENT_METHOD(method, PART)                                                                \
    static perron_status refuse_##method(const perron_setup *setup, void **state,                  \
                                         perron_error *error) {                                    \
        return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_##PART);                      \
    }                                                                                              \
    const perron_method perron_##method##_method = {                                               \
        .name = #method, .summary = PERRON_WITHOUT_##PART, .analyse = refuse_##method};

#if !PERRON_HAS_ARPACK
ABSENT_METHOD(arpack, ARPACK)

perron_status perron_leading_eigenvalues(const perron_equation *equation, int wanted,
                                         double tolerance, double max_seconds, double *real,
                                         double *imaginary, int *found, perron_error *error) {
    return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_ARPACK);
}
#endif

#if !PERRON_HAS_FRACTIONS
ABSENT_METHOD(exact, FRACTIONS)
#endif
