/* The surfer of solvers/surfer.c, a few steps at a time. */
#include <stdlib.h>

#include "playground/module/module.h"
#include "solvers/surfer.c" /* NOLINT(bugprone-suspicious-include): for its private choices */

typedef enum perron_move {
    PERRON_MOVE_LINK,
    PERRON_MOVE_JUMP,
    PERRON_MOVE_DANGLING,
} perron_move;

typedef struct walk {
    void *surfer;
    perron_random random;
    const double *v, *u; /* running totals */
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
        const surfer *s = w->surfer;
        uint32_t n = setup.links->nodes;
        w->random = (perron_random){seed};
        w->v = accumulate(m->equation.teleport, n, s->teleport);
        w->u = accumulate(m->equation.dangling, n, s->dangling);
        w->at = choose(&w->random, w->v, n);
    }
    return status;
}

static perron_move take_step(walk *w, const perron_equation *equation) {
    const surfer *s = w->surfer;
    perron_move move = perron_random_unit(&w->random) >= equation->alpha ? PERRON_MOVE_JUMP
                       : equation->links->share[w->at] == 0              ? PERRON_MOVE_DANGLING
                                                                         : PERRON_MOVE_LINK;
    w->at = move == PERRON_MOVE_LINK ? follow_a_link(&s->out, &w->random, w->at)
                                     : choose(&w->random, move == PERRON_MOVE_JUMP ? w->v : w->u,
                                              equation->links->nodes);
    return move;
}

perron_status model_walk(model *m, uint32_t steps, const double *answer) {
    walk *w = m->walk;
    uint32_t from = w->at;
    perron_move move = PERRON_MOVE_JUMP;
    for (uint32_t step = 0; step < steps; step++) {
        from = w->at;
        move = take_step(w, &m->equation);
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
