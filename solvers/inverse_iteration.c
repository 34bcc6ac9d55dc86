/* Inverse iteration: x ← (μI − G)⁻¹x, scaled to sum 1, with a shift μ just above the eigenvalue 1.
 *
 * Each step shrinks the error by (μ − 1) ÷ (μ − α) or better. G is dense, but with B = I − (α/μ)P,
 * the matrix μI − G is μB less a multiple of v in each column. So a sparse LU of B is enough:
 *
 *     x ← (1 − 1/μ)·B⁻¹x + c·B⁻¹v,  with the c that makes the sum 1.
 *
 * It costs umfpack's factorisation and about four solves in place of one, so it never wins. It
 * shows what a known eigenvalue is worth: four digits a step, whatever α is. */
#include <stdlib.h>

#include "solvers/table.h"
#include "solvers/umfpack_inverse.h"

/* μ − 1, as a part of 1 − α. */
#define SHIFT 1e-4

typedef struct shifted_lu {
    void *factors; /* of B */
    double shift;  /* μ − 1 */
    double *from_v, *next;
} shifted_lu;

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    shifted_lu *lu = *state = calloc(1, sizeof *lu);
    if (!lu || !(lu->from_v = perron_allocate(setup->links->nodes, sizeof(double))) ||
        !(lu->next = perron_allocate(setup->links->nodes, sizeof(double)))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    return perron_umfpack_method.analyse(setup, &lu->factors, error);
}

static perron_status factor(void *state, double alpha, perron_error *error) {
    shifted_lu *lu = state;
    double damping = alpha / (1 + SHIFT * (1 - alpha));
    lu->shift = damping > 0 ? (alpha - damping) / damping : SHIFT; /* as rounding has left it */
    return perron_umfpack_method.factor(lu->factors, damping, error);
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    const shifted_lu *lu = state;
    perron_copy_teleport(equation, lu->from_v);
    perron_status status = perron_umfpack_inverse(lu->factors, lu->from_v, error);
    double total_from_v = perron_total(equation, lu->from_v);
    perron_multiply(equation, 1 / perron_total(equation, x), x, x);
    for (int passes = 2; !status && passes <= perron_monitor_passes_left(monitor); passes = 1) {
        perron_multiply(equation, lu->shift / (1 + lu->shift), x, lu->next);
        status = perron_umfpack_inverse(lu->factors, lu->next, error);
        double c = (1 - perron_total(equation, lu->next)) / total_from_v;
        perron_combine(equation, 1, lu->next, c, lu->from_v, lu->next);

        perron_combine(equation, 1, lu->next, -1, x, x); /* Gx − x is μ − 1 times this step */
        double residual = lu->shift * perron_norm1(equation, x);
        perron_multiply(equation, 1, lu->next, x);
        if (status || !perron_monitor_next(monitor, x, residual, passes)) {
            break;
        }
    }
    return status;
}

static void destroy(void *state) {
    shifted_lu *lu = state;
    if (lu->factors) {
        perron_umfpack_method.destroy(lu->factors);
    }
    free(lu->from_v);
    free(lu->next);
    free(lu);
}

const perron_method perron_inverse_iteration_method = {
    .name = "inverse-iteration",
    .summary = "inverse iteration with a shift just above 1, on a sparse LU",
    .traits = PERRON_LINEAR_SYSTEM | PERRON_NO_ITERATES,
    .analyse = analyse,
    .factor = factor,
    .run = run,
    .destroy = destroy,
};
