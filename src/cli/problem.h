/* The options that pose the problem: --alpha, --teleport, --from and --dangling. */
#ifndef PERRON_CLI_PROBLEM_H
#define PERRON_CLI_PROBLEM_H

#include "cli/input.h"
#include "perron/solve.h"

typedef struct cli_problem {
    bool alpha_given;
    double alpha;
    const char *teleport;
    cli_list from;
    const char *dangling;
} cli_problem;

extern const cli_group cli_problem_options;

/* As much of the problem as needs no graph. */
perron_problem cli_problem_without_vectors(const cli_problem *given);

/* Finds the nodes and reads the files that `given` names. Release *problem with cli_problem_clear,
 * even after a failure. */
perron_status cli_pose_problem(const cli_problem *given, const cli_input *input,
                               const perron_graph *graph, perron_problem *problem,
                               perron_error *error);
void cli_problem_clear(perron_problem *problem);

/* Reads a weight for each node; a NULL `path` gives NULL. The caller frees *weights in any case. */
perron_status cli_read_weights(const char *path, const cli_input *input, const perron_graph *graph,
                               const double **weights, perron_error *error);

#endif
