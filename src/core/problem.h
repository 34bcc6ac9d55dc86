/* Checks what a caller asks for, and turns it into an equation and a complete control. */
#ifndef PERRON_CORE_PROBLEM_H
#define PERRON_CORE_PROBLEM_H

#include "perron/method.h"

/* Room for v and u, allocated when first needed and reused after. The owner frees both. */
typedef struct perron_jump_vectors {
    double *teleport, *dangling;
} perron_jump_vectors;

/* Sets α, v and u in an equation that has its links and team. */
perron_status perron_pose(const perron_graph *graph, const perron_problem *problem,
                          perron_jump_vectors *room, perron_equation *equation,
                          perron_error *error);

/* Checks a weight for each node and copies them, scaled to sum 1. `name` is for the error. */
perron_status perron_to_distribution(const perron_graph *graph, const perron_equation *equation,
                                     const char *name, const double *weights, double *out,
                                     perron_error *error);

/* Checks the control, and fills in its defaults. */
perron_status perron_complete_control(const perron_equation *equation, unsigned traits,
                                      perron_control *control, perron_error *error);

/* perron_scale_factor, given dᵀx. */
perron_status perron_scale_by_mass(uint32_t nodes, const perron_problem *problem, double dangling,
                                   perron_scale scale, double *factor, perron_error *error);

/* Allocates *vector, with an entry for each node, if it is NULL. */
perron_status perron_need_vector(const perron_equation *equation, double **vector,
                                 perron_error *error);

#endif
