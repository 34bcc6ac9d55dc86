#include "solvers/sparse_system.h"

#include <stdlib.h>

perron_status perron_sparse_system_new(const perron_links *links, perron_sparse_system *system,
                                       perron_error *error) {
    size_t room = links->count + links->nodes;
    system->start = perron_allocate((size_t)links->nodes + 1, sizeof *system->start);
    system->index = perron_allocate(room, sizeof *system->index);
    system->value = perron_allocate(room, sizeof *system->value);
    if (!system->start || !system->index || !system->value) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_sparse_system_fill(links, 0.5, false, system);
    return PERRON_OK;
}

void perron_sparse_system_fill(const perron_links *links, double alpha, bool symmetric,
                               perron_sparse_system *system) {
    SuiteSparse_long at = 0;
    for (uint32_t i = 0; i < links->nodes; i++) {
        system->start[i] = at;
        SuiteSparse_long diagonal = -1;
        for (uint64_t k = links->start[i];; k++) {
            uint32_t j = k < links->start[i + 1] ? links->source[k] : UINT32_MAX;
            if (diagonal < 0 && j >= i) {
                diagonal = at++;
                system->index[diagonal] = i;
                system->value[diagonal] = symmetric ? perron_out_weight_or_1(links, i) : 1;
            }
            if (j == UINT32_MAX) {
                break;
            }
            double flow = alpha * perron_link_weight(links, k) * (symmetric ? 1 : links->share[j]);
            if (j == i) {
                system->value[diagonal] -= flow;
            } else {
                system->index[at] = j;
                system->value[at++] = -flow;
            }
        }
    }
    system->start[links->nodes] = at;
}

void perron_sparse_system_clear(perron_sparse_system *system) {
    free(system->start);
    free(system->index);
    free(system->value);
    *system = (perron_sparse_system){0};
}
