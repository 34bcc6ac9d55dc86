#include "cli/problem.h"

#include <stdlib.h>

#include "cli/parse.h"
#include "perron/method.h"

static perron_status parse_alpha(const cli_option *option, const char *text, void *field,
                                 perron_error *error) {
    cli_problem *given = field;
    given->alpha_given = true;
    return cli_number(option, text, &given->alpha, error);
}

static perron_status check(void *fields, perron_error *error) {
    cli_problem *given = fields;
    if (!given->alpha_given) {
        given->alpha = perron_default_problem().alpha;
    }
    if (given->teleport && given->from.count) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "give --teleport or --from, not both");
    }
    return PERRON_OK;
}

static const cli_option options[] = {
    {"alpha", "A", parse_alpha, 0, "the damping factor, from 0 to 1 (0.85)", .most = 1},
    {"teleport", "FILE", cli_input_file, offsetof(cli_problem, teleport),
     "where the surfer jumps, as lines 'node weight' (anywhere)"},
    {"from", "NODE", cli_texts, offsetof(cli_problem, from),
     "jump only to this node; may be repeated"},
    {"dangling", "uniform|FILE", cli_input_file, offsetof(cli_problem, dangling),
     "where the surfer goes from a node with no links out (as for a jump)"},
    {0},
};

const cli_group cli_problem_options = {"Problem", options, check};

perron_status cli_read_weights(const char *path, const cli_input *input, const perron_graph *graph,
                               const double **weights, perron_error *error) {
    *weights = NULL;
    if (!path) {
        return PERRON_OK;
    }
    double *room = perron_allocate(perron_graph_nodes(graph), sizeof *room);
    *weights = room;
    return room ? perron_read_vector(path, input->read.encoding, graph, room, error)
                : PERRON_OUT_OF_MEMORY(error);
}

static perron_status find_nodes(const cli_list *names, const perron_graph *graph,
                                perron_problem *problem, perron_error *error) {
    if (names->count == 0) {
        return PERRON_OK;
    }
    uint32_t *nodes = perron_allocate(names->count, sizeof *nodes);
    if (!nodes) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    problem->from = nodes;
    problem->from_count = names->count;
    for (size_t k = 0; k < names->count; k++) {
        perron_status status =
            perron_label_find_typed(perron_graph_labels(graph), names->items[k], &nodes[k], error);
        if (status) {
            return PERRON_FAIL(error, status, "--from: %s", error->message);
        }
    }
    return PERRON_OK;
}

perron_problem cli_problem_without_vectors(const cli_problem *given) {
    return (perron_problem){
        .alpha = given->alpha,
        .dangling_uniform = given->dangling && cli_position("uniform", given->dangling) == 0,
    };
}

perron_status cli_pose_problem(const cli_problem *given, const cli_input *input,
                               const perron_graph *graph, perron_problem *problem,
                               perron_error *error) {
    *problem = cli_problem_without_vectors(given);
    perron_status status = find_nodes(&given->from, graph, problem, error);
    if (!status) {
        status = cli_read_weights(given->teleport, input, graph, &problem->teleport, error);
    }
    if (!status && !problem->dangling_uniform) {
        status = cli_read_weights(given->dangling, input, graph, &problem->dangling, error);
    }
    return status;
}

void cli_problem_clear(perron_problem *problem) {
    free((void *)problem->teleport);
    free((void *)problem->from);
    free((void *)problem->dangling);
    *problem = (perron_problem){0};
}
