#include "core/problem.h"

#include <float.h>
#include <math.h>
#include <string.h>

perron_problem perron_default_problem(void) {
    return (perron_problem){.alpha = 0.85};
}

perron_status perron_need_vector(const perron_equation *equation, double **vector,
                                 perron_error *error) {
    if (!*vector) {
        *vector = perron_allocate(equation->links->nodes, sizeof(double));
    }
    return *vector ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

perron_status perron_to_distribution(const perron_graph *graph, const perron_equation *equation,
                                     const char *name, const double *weights, double *out,
                                     perron_error *error) {
    double largest = 0;
    for (uint32_t i = 0; i < equation->links->nodes; i++) {
        if (!(weights[i] >= 0 && weights[i] <= DBL_MAX)) {
            perron_label_buffer label;
            return PERRON_FAIL(error, PERRON_BAD_INPUT,
                               "the %s vector gives node '%s' the weight %g; weights must be "
                               "finite and not negative",
                               name, perron_graph_label(graph, i, &label), weights[i]);
        }
        largest = weights[i] > largest ? weights[i] : largest;
    }
    if (largest == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the %s vector is all zero; give some node a positive weight", name);
    }
    if (largest > 0x1p500 || largest < 0x1p-500) { /* the sum or its inverse could overflow */
        perron_multiply(equation, largest > 1 ? 0x1p-600 : 0x1p600, weights, out);
        weights = out;
    }
    perron_multiply(equation, 1 / perron_total(equation, weights), weights, out);
    return PERRON_OK;
}

/* A node that is listed twice still has one share. */
static perron_status share_among(const perron_problem *problem, uint32_t nodes, double *out,
                                 perron_error *error) {
    memset(out, 0, nodes * sizeof *out);
    double distinct = 0;
    for (size_t k = 0; k < problem->from_count; k++) {
        if (problem->from[k] >= nodes) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT,
                               "cannot teleport to node %u: nodes run from 0 to %u",
                               problem->from[k], nodes - 1);
        }
        distinct += out[problem->from[k]] == 0;
        out[problem->from[k]] = 1;
    }
    for (size_t k = 0; k < problem->from_count; k++) {
        out[problem->from[k]] = 1 / distinct;
    }
    return PERRON_OK;
}

static perron_status check_problem(const perron_problem *problem, perron_error *error) {
    if (!(problem->alpha >= 0 && problem->alpha <= 1)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "alpha must be from 0 to 1, not %g",
                           problem->alpha);
    }
    if ((problem->teleport && problem->from_count) ||
        (problem->dangling && problem->dangling_uniform)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the teleport and dangling vectors can each be given in one way only");
    }
    return PERRON_OK;
}

perron_status perron_pose(const perron_graph *graph, const perron_problem *problem,
                          perron_jump_vectors *room, perron_equation *equation,
                          perron_error *error) {
    uint32_t nodes = equation->links->nodes;
    const perron_distribution uniform = {.uniform = 1.0 / nodes};
    perron_status status = check_problem(problem, error);
    equation->alpha = problem->alpha;
    equation->teleport = uniform;
    if (!status && (problem->teleport || problem->from_count) &&
        !(status = perron_need_vector(equation, &room->teleport, error))) {
        equation->teleport.values = room->teleport;
        status = problem->teleport
                     ? perron_to_distribution(graph, equation, "teleport", problem->teleport,
                                              room->teleport, error)
                     : share_among(problem, nodes, room->teleport, error);
    }
    equation->dangling = problem->dangling_uniform ? uniform : equation->teleport;
    if (!status && problem->dangling &&
        !(status = perron_need_vector(equation, &room->dangling, error))) {
        equation->dangling.values = room->dangling;
        status = perron_to_distribution(graph, equation, "dangling", problem->dangling,
                                        room->dangling, error);
    }
    return status;
}

perron_status perron_complete_control(const perron_equation *equation, unsigned traits,
                                      perron_control *control, perron_error *error) {
    if (!(control->tolerance >= 0 && control->max_passes >= 0 && control->max_seconds >= 0)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the tolerance and the limits on passes and time must be positive");
    }
    double alpha = equation->alpha;
    if (control->tolerance == 0) {
        control->tolerance = alpha < 1 ? fmax(1e-10, 16 * DBL_EPSILON / (1 - alpha)) : 1e-10;
    }
    if (control->max_passes == 0) {
        /* A small graph gets the passes that it can do in a few seconds. Sampling will not
         * reach the tolerance anyway, so it gets far fewer. */
        double size = (double)equation->links->count + equation->links->nodes + 100;
        double passes =
            traits & PERRON_RANDOM && alpha < 1 ? fmax(10, 2e7 / size) : fmax(1e5, 2e9 / size);
        control->max_passes = control->fixed_steps ? INFINITY : floor(passes);
    }
    return PERRON_OK;
}

/* Whether u is v by the way that it was given. */
static bool one_jump_vector(const perron_problem *problem) {
    bool teleport_uniform = !problem->teleport && !problem->from_count;
    return problem->dangling_uniform ? teleport_uniform
                                     : !problem->dangling || problem->dangling == problem->teleport;
}

perron_status perron_scale_by_mass(uint32_t nodes, const perron_problem *problem, double dangling,
                                   perron_scale scale, double *factor, perron_error *error) {
    *factor = scale == PERRON_SCALE_ONE ? 1.0 : nodes;
    if (scale != PERRON_SCALE_RAW) {
        return PERRON_OK;
    }
    if (problem->alpha >= 1 || !one_jump_vector(problem)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the raw scale needs alpha below 1, and dangling mass that follows the "
                           "teleport vector");
    }
    *factor /= 1 - problem->alpha + problem->alpha * dangling;
    return PERRON_OK;
}

perron_status perron_scale_factor(const perron_graph *graph, const perron_problem *problem,
                                  const double *scores, perron_scale scale, double *factor,
                                  perron_error *error) {
    const perron_links *links = perron_graph_links(graph);
    const perron_problem posed = problem ? *problem : perron_default_problem();
    perron_sum dangling = {0};
    for (uint32_t i = 0; scores && scale == PERRON_SCALE_RAW && i < links->nodes; i++) {
        perron_sum_add(&dangling, links->share[i] == 0 ? scores[i] : 0);
    }
    return perron_scale_by_mass(links->nodes, &posed, perron_sum_value(dangling), scale, factor,
                                error);
}
