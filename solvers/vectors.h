/* The whole set-up of a method that needs only room for some vectors. Its `destroy` is free. */
#ifndef PERRON_SOLVERS_VECTORS_H
#define PERRON_SOLVERS_VECTORS_H

#include <stdlib.h>

#include "perron/method.h"

/* The vectors lie end to end in *state. */
static inline perron_status perron_vectors_new(const perron_setup *setup, size_t count,
                                               void **state, perron_error *error) {
    *state = perron_allocate(setup->links->nodes, count * sizeof(double));
    return *state ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

#endif
