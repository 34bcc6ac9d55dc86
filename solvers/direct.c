#include "solvers/direct.h"

#include <stdlib.h>

#include "solvers/residual.h"

perron_status perron_run_direct(perron_inverse *inverse, void *state,
                                const perron_equation *equation, double *y, perron_monitor *monitor,
                                perron_error *error) {
    perron_copy_teleport(equation, y);
    perron_status status = inverse(state, y, error);

    /* One solve is nearly always enough. If the bound says not, add (I − αP)⁻¹r to y. */
    double *correction = NULL;
    while (!status && perron_monitor_next(monitor, y, 0, 1)) {
        correction = correction ? correction : perron_allocate(equation->links->nodes, sizeof *y);
        if (!correction) {
            return PERRON_OUT_OF_MEMORY(error);
        }
        perron_system_residual(equation, y, correction);
        status = inverse(state, correction, error);
        perron_combine(equation, 1, y, 1, correction, y);
    }
    free(correction);
    return status;
}
