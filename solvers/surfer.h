/* The random surfer a step at a time, as the playground shows it. `state` is that of
 * perron_surfer_method, after its `analyse`. */
#ifndef PERRON_SOLVERS_SURFER_H
#define PERRON_SOLVERS_SURFER_H

#include "solvers/table.h"

typedef enum perron_move {
    PERRON_MOVE_LINK,
    PERRON_MOVE_JUMP,
    PERRON_MOVE_DANGLING,
} perron_move;

/* Begins the seed's walk again, and returns its first node. */
uint32_t perron_surfer_start(void *state, const perron_equation *equation);

/* Moves *at to the next node, and says how. */
perron_move perron_surfer_step(void *state, const perron_equation *equation, uint32_t *at);

#endif
