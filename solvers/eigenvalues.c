#include "solvers/eigenvalues.h"

#include <math.h>
#include <stdlib.h>

#include "core/machine.h"
#include "core/order.h"
#include "core/random.h"
#include "solvers/restarts.h"

typedef struct ritz_value {
    double real, imaginary, error;
} ritz_value;

static int largest_first(const void *left, const void *right) {
    const ritz_value *a = left;
    const ritz_value *b = right;
    int order = PERRON_ORDER(hypot(b->real, b->imaginary), hypot(a->real, a->imaginary));
    return order ? order : PERRON_ORDER(b->imaginary, a->imaginary);
}

/* Leaves in `values` those of the first `wanted` that have converged, and returns how many. */
static int harvest(const perron_restarts *process, int wanted, double tolerance,
                   ritz_value *values) {
    for (size_t j = 0; j < process->k; j++) {
        values[j] = (ritz_value){process->real[j], process->imaginary[j], process->ritz_error[j]};
    }
    qsort(values, process->k, sizeof *values, largest_first);
    int found = 0;
    for (int j = 0; j < wanted; j++) {
        if (values[j].error <= tolerance) {
            values[found++] = values[j];
        }
    }
    return found;
}

static int search(perron_restarts *process, const perron_equation *equation, int wanted,
                  double tolerance, double deadline, ritz_value *values) {
    perron_random random = {1};
    for (uint32_t i = 0; i < equation->links->nodes; i++) {
        equation->scratch[i] = perron_random_unit(&random);
    }
    int found = 0;
    perron_restarts_begin(process, "LM", equation->scratch, equation->links->nodes);
    perron_pause pause = PERRON_AFTER_PRODUCT;
    while (found < wanted && pause < PERRON_AT_END && perron_seconds() < deadline) {
        pause = perron_restarts_advance(process, equation);
        if (pause == PERRON_AT_RESTART || pause == PERRON_AT_END) {
            found = harvest(process, wanted, tolerance, values);
        }
    }
    perron_restarts_end(process);
    return found;
}

perron_status perron_leading_eigenvalues(const perron_equation *equation, int wanted,
                                         double tolerance, double max_seconds, double *real,
                                         double *imaginary, int *found, perron_error *error) {
    double deadline = perron_seconds() + max_seconds;
    uint32_t nodes = equation->links->nodes;
    wanted = (uint32_t)wanted < nodes ? wanted : (int)nodes;
    *found = 0;
    perron_restarts process;
    perron_status status = perron_restarts_new(nodes, 2 * (size_t)wanted + 12, &process, error);
    ritz_value *values = status ? NULL : perron_allocate(process.k, sizeof *values);
    if (values) {
        *found = search(&process, equation, wanted, tolerance, deadline, values);
        for (int j = 0; j < *found; j++) {
            real[j] = values[j].real;
            imaginary[j] = values[j].imaginary;
        }
    } else if (!status) {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    free(values);
    perron_restarts_clear(&process);
    return status;
}
