/* The surfer of solvers/surfer.c, a few steps at a time. */
#include <stdlib.h>

#include "playground/module/module.h"
#include "solvers/surfer.h"

typedef struct walk {
    void *surfer;
    uint32_t at;
    double steps;
    double *visits;
} walk;

void walk_free(walk *w) {
    if (w) {
        if (w->surfer) {
            perron_surfer_method.destroy(w->surfer);
        }
        free(w->visits);
        free(w);
    }
}

perron_status model_start_walk(model *m, uint32_t seed) {
    walk_free(m->walk);
    walk *w = m->walk = calloc(1, sizeof *w);
    if (!w) {
        return PERRON_OUT_OF_MEMORY(&m->error);
    }
    w->visits = new_vector(m);
    const perron_setup setup = {&perron_surfer_method, m->equation.links, {.seed = seed}};
    perron_status status = perron_surfer_method.analyse(&setup, &w->surfer, &m->error);
    if (!status) {
        w->at = perron_surfer_start(w->surfer, &m->equation);
    }
    return status;
}

perron_status model_walk(model *m, uint32_t steps, const double *answer) {
    walk *w = m->walk;
    uint32_t from = w->at;
    perron_move move = PERRON_MOVE_JUMP;
    for (uint32_t step = 0; step < steps; step++) {
        from = w->at;
        move = perron_surfer_step(w->surfer, &m->equation, &w->at);
        w->visits[w->at]++;
    }
    w->steps += steps;
    double *frequencies = new_vector(m);
    perron_multiply(&m->equation, w->steps ? 1 / w->steps : 0, w->visits, frequencies);
    PUT(m, from, w->at, move, w->steps, distance(m, frequencies, answer));
    put_numbers(m, frequencies, perron_graph_nodes(m->graph));
    free(frequencies);
    return PERRON_OK;
}
