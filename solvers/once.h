/* For a caller with one problem, and so no use for the solver afterwards. */
#ifndef PERRON_SOLVERS_ONCE_H
#define PERRON_SOLVERS_ONCE_H

#include "perron/solvers.h"

/* perron_solver_new, perron_solve and perron_solver_free. */
static inline perron_status perron_solve_once(const perron_graph *graph,
                                              const perron_method *method,
                                              const perron_settings *settings,
                                              const perron_problem *problem,
                                              const perron_control *control, double *scores,
                                              perron_report *report, perron_error *error) {
    perron_solver *solver = NULL;
    perron_status status = perron_solver_new(graph, method, settings, &solver, error);
    if (!status) {
        status = perron_solve(solver, problem, control, scores, report, error);
    }
    perron_solver_free(solver);
    return status;
}

/* The same with every default. Scores that miss the tolerance are a failure. */
static inline perron_status perron_solve_fully(const perron_graph *graph,
                                               const perron_problem *problem, double *scores,
                                               perron_report *report, perron_error *error) {
    perron_status status =
        perron_solve_once(graph, perron_methods()[0], NULL, problem, NULL, scores, report, error);
    return status || report->outcome == PERRON_CONVERGED
               ? status
               : PERRON_FAIL(error, PERRON_FAILED, "the scores did not converge: %s",
                             report->reason);
}

#endif
