#include "solvers/krylov.h"

#include <math.h>
#include <stdlib.h>

#include "solvers/afford.h"
#include "solvers/gauss_seidel.h"
#include "solvers/pace.h"
#include "solvers/residual.h"
#include "solvers/table.h"

perron_status perron_krylov_new(const perron_setup *setup, size_t work, void **state,
                                perron_error *error) {
    size_t n = setup->links->nodes;
    perron_status status = perron_afford(setup, 8 * (double)(work + 4 * n), 0, error);
    if (status) {
        return status;
    }
    perron_krylov *krylov = *state = calloc(1, sizeof *krylov);
    if (!krylov || !(krylov->r = perron_allocate(2 * n + work, sizeof(double)))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    krylov->setup = setup;
    krylov->best = krylov->r + n;
    krylov->work = krylov->best + n;
    return setup->settings.precondition
               ? perron_gauss_seidel_method.analyse(setup, &krylov->sweeper, error)
               : PERRON_OK;
}

perron_status perron_krylov_factor(void *state, double alpha, perron_error *error) {
    const perron_krylov *krylov = state;
    return krylov->sweeper ? perron_gauss_seidel_method.factor(krylov->sweeper, alpha, error)
                           : PERRON_OK;
}

void perron_krylov_free(void *state) {
    perron_krylov *krylov = state;
    if (krylov->sweeper) {
        perron_gauss_seidel_method.destroy(krylov->sweeper);
    }
    free(krylov->r);
    free(krylov);
}

/* out = sign · (the change that a sweep of (I − αP)y = b makes to y). */
static void change_by_sweep(const perron_krylov *krylov, perron_distribution b, const double *y,
                            double sign, double *out) {
    perron_multiply(krylov->equation, 1, y, out);
    perron_sweep_once(krylov->sweeper, krylov->equation->alpha, b, out);
    perron_combine(krylov->equation, sign, out, -sign, y, out);
}

void perron_krylov_apply(perron_krylov *krylov, const double *p, double *out) {
    krylov->unreported++;
    if (krylov->sweeper) {
        change_by_sweep(krylov, (perron_distribution){0}, p, -1, out);
    } else {
        perron_apply_system(krylov->equation, p, out);
    }
}

static void find_residual(perron_krylov *krylov, const double *y) {
    krylov->unreported++;
    if (krylov->sweeper) {
        change_by_sweep(krylov, krylov->equation->teleport, y, 1, krylov->r);
    } else {
        perron_system_residual(krylov->equation, y, krylov->r);
    }
}

double perron_krylov_estimate(const perron_krylov *krylov, const double *y) {
    return perron_norm1(krylov->equation, krylov->r) / perron_norm1(krylov->equation, y);
}

bool perron_krylov_next(perron_krylov *krylov, const double *y, double estimate) {
    bool proposed = estimate <= perron_monitor_target(krylov->monitor);
    krylov->stopped = !perron_monitor_next(krylov->monitor, y, estimate, krylov->unreported);
    krylov->idle += krylov->unreported;
    krylov->unreported = 0;
    return !krylov->stopped && !proposed;
}

static void plain_step(perron_krylov *krylov, double *y) {
    perron_combine(krylov->equation, 1, y, 1, krylov->r, y);
    perron_krylov_next(krylov, y, perron_krylov_estimate(krylov, y));
}

/* Goes back to the best iterate, and spends on plain steps what the method has wasted. */
static void rescue(perron_krylov *krylov, double *y) {
    perron_multiply(krylov->equation, 1, krylov->best, y);
    for (int steps = (int)fmax(krylov->idle, 1); steps > 0 && !krylov->stopped; steps--) {
        find_residual(krylov, y);
        plain_step(krylov, y);
    }
}

void perron_krylov_run(perron_krylov *krylov, perron_cycle *cycle, double passes,
                       const perron_equation *equation, double *y, perron_monitor *monitor) {
    krylov->equation = equation;
    krylov->monitor = monitor;
    krylov->unreported = 0;
    krylov->stopped = false;
    double least = INFINITY;
    while (!krylov->stopped && perron_monitor_passes_left(monitor) >= 1 + passes) {
        find_residual(krylov, y);
        double size = perron_norm1(equation, krylov->r);
        if (isinf(least) || perron_keeps_pace(least, size, equation->alpha, krylov->idle)) {
            least = size;
            krylov->idle = 0;
            perron_multiply(equation, 1, y, krylov->best);
        } else if (krylov->idle > PERRON_STUCK_PASSES || !isfinite(size)) {
            rescue(krylov, y);
            least = INFINITY;
            continue;
        }
        if (isnormal(size * size)) {
            cycle(krylov, y);
        }
        if (krylov->unreported > 0) { /* it broke down, and part of an iteration is left over */
            plain_step(krylov, y);
        }
    }
}
