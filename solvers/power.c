/* The power method: x ← Gx.
 *
 * G's largest eigenvalue is 1 and the others are at most α in size, so each pass shrinks the error
 * by α or better: at most 142 passes for ten digits at α = 0.85, and 2,300 at α = 0.99. It needs
 * one extra vector, and it is competitive where the surfer mixes fast, as on random graphs. */
#include <stdlib.h>

#include "solvers/table.h"

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    *state = perron_allocate(setup->links->nodes, sizeof(double));
    return *state ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    double *next = state;
    double change = 0;
    do {
        /* The change is the old iterate's residual, and the new one's is α times that at most. */
        change = perron_apply_google(equation, x, next);
        double *old = x;
        x = next;
        next = old;
    } while (perron_monitor_next(monitor, x, equation->alpha * change, 1));
    return PERRON_OK;
}

const perron_method perron_power_method = {
    .name = "power",
    .summary = "power iteration on the Google matrix",
    .analyse = analyse,
    .run = run,
    .destroy = free,
};
