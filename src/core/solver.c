/* Drives a method through its stages, and poses each problem in the form that it solves. */
#include "core/solver.h"

#include <math.h>
#include <stdlib.h>

#include "core/dangling.h"
#include "core/machine.h"
#include "core/mean.h"
#include "core/monitor.h"
#include "core/reach.h"
#include "core/team.h"
#include "core/undamped.h"

const char *perron_outcome_name(perron_outcome outcome) {
    return outcome == PERRON_CONVERGED ? "converged"
           : outcome == PERRON_LIMIT   ? "limit"
                                       : "stalled";
}

const char *perron_unused_setting(const perron_method *method, const perron_settings *settings) {
    unsigned traits = method->traits;
    if (settings->precondition && !(traits & PERRON_USES_PRECONDITION)) {
        return "precondition";
    }
    if (settings->relaxation > 0 && !settings->precondition && !(traits & PERRON_USES_RELAXATION)) {
        return "relaxation";
    }
    return settings->subspace && !(traits & PERRON_USES_SUBSPACE) ? "subspace" : NULL;
}

static perron_status check_needs(const perron_graph *graph, const perron_setup *setup,
                                 perron_error *error) {
    const perron_settings *settings = &setup->settings;
    if (!(settings->relaxation >= 0 && settings->relaxation < 2)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the relaxation factor must be between 0 and 2, not %g",
                           settings->relaxation);
    }
    if (settings->subspace < 0 || settings->subspace == 1) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the subspace needs at least 2 vectors, not %d",
                           settings->subspace);
    }
    uint32_t from = 0;
    uint32_t to = 0;
    if ((setup->method->traits & PERRON_SYMMETRIC_ONLY) &&
        perron_find_one_way_link(setup->links, &from, &to)) {
        perron_label_buffer labels[2];
        return PERRON_FAIL(error, PERRON_NOT_APPLICABLE,
                           "%s needs symmetric links, but '%s' → '%s' has no equal link back",
                           setup->method->name, perron_graph_label(graph, from, &labels[0]),
                           perron_graph_label(graph, to, &labels[1]));
    }
    return PERRON_OK;
}

static perron_status set_up(perron_solver *solver, bool alone, perron_error *error) {
    perron_setup *setup = &solver->setup;
    perron_status status = check_needs(solver->graph, setup, error);
    if (status ||
        (!alone && (status = perron_team_new(setup->settings.threads, &setup->team, error)))) {
        return status;
    }
    if (!alone) {
        setup->settings.threads = perron_team_size(setup->team);
    } else if (!(solver->reach = perron_reach_new(setup->links))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    solver->iterate = perron_allocate(setup->links->nodes, sizeof(double));
    solver->scratch = perron_allocate(setup->links->nodes, sizeof(double));
    bool iterates = !(setup->method->traits & PERRON_NO_ITERATES);
    solver->row_order = iterates ? perron_order_rows(setup->links) : NULL;
    if (!solver->iterate || !solver->scratch || (iterates && !solver->row_order)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    return setup->method->analyse ? setup->method->analyse(setup, &solver->state, error)
                                  : PERRON_OK;
}

static perron_status make(const perron_graph *graph, const perron_method *method,
                          const perron_settings *settings, bool alone, perron_solver **solver,
                          perron_error *error) {
    double began = perron_seconds();
    *solver = NULL;
    perron_solver *made = malloc(sizeof *made);
    if (!made) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    *made = (perron_solver){
        .graph = graph,
        .setup = {method, perron_graph_links(graph), settings ? *settings : (perron_settings){0}},
        .factored_alpha = NAN};
    perron_status status = set_up(made, alone, error);
    if (status) {
        perron_solver_free(made);
        return status;
    }
    made->setup_seconds = perron_seconds() - began;
    *solver = made;
    return PERRON_OK;
}

perron_status perron_solver_new(const perron_graph *graph, const perron_method *method,
                                const perron_settings *settings, perron_solver **solver,
                                perron_error *error) {
    return make(graph, method, settings, false, solver, error);
}

perron_status perron_stand_in_new(const perron_solver *original, perron_solver **stand_in,
                                  perron_error *error) {
    return make(original->graph, original->setup.method, &original->setup.settings, true, stand_in,
                error);
}

static void free_one(perron_solver *solver) {
    if (!solver) {
        return;
    }
    if (solver->state && solver->setup.method->destroy) {
        solver->setup.method->destroy(solver->state);
    }
    free(solver->reach);
    perron_team_free(solver->setup.team);
    free(solver->jumps.teleport);
    free(solver->jumps.dangling);
    free(solver->iterate);
    free(solver->scratch);
    free(solver->row_order);
    free(solver->other_half);
    free(solver->previous);
    free(solver->stand_ins);
    free(solver);
}

void perron_solver_free(perron_solver *solver) {
    for (int m = 0; solver && solver->stand_ins && m < solver->setup.settings.threads; m++) {
        free_one(solver->stand_ins[m]);
    }
    free_one(solver);
}

static perron_status factor(perron_solver *solver, double alpha, perron_error *error) {
    const perron_method *method = solver->setup.method;
    if (!method->factor || alpha == solver->factored_alpha) {
        return PERRON_OK;
    }
    double began = perron_seconds();
    perron_status status = method->factor(solver->state, alpha, error);
    solver->factored_alpha = status ? NAN : alpha;
    solver->setup_seconds += perron_seconds() - began;
    return status;
}

/* Runs the method on `equation` from x. The monitor may be judging another equation. */
static perron_status run(perron_solver *solver, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    if (!perron_monitor_begin(monitor, x)) {
        return PERRON_OK;
    }
    perron_status status = solver->setup.method->run(solver->state, equation, x, monitor, error);
    if (status) {
        return status;
    }
    perron_monitor_end(monitor, x);
    return perron_mend_by_mean(monitor, error);
}

/* Finds x_u (see dangling.h) with half of the tolerance and half of the passes. */
static perron_status run_along_u(perron_solver *solver, perron_monitor *monitor,
                                 perron_error *error) {
    perron_equation along_u = *monitor->equation;
    along_u.teleport = along_u.dangling;
    perron_status status = perron_need_vector(&along_u, &solver->other_half, error);
    if (status) {
        return status;
    }
    perron_monitor first = {.equation = &along_u,
                            .control = monitor->control,
                            .scores = solver->other_half,
                            .report = monitor->report,
                            .began = monitor->began};
    first.control.tolerance /= 2;
    first.control.max_passes /= 2;
    first.control.rule = PERRON_STOP_ON_BOUND;
    first.control.trace = NULL;
    perron_copy_teleport(&along_u, monitor->scores);
    status = run(solver, &along_u, monitor->scores, &first, error);
    monitor->other_half = solver->other_half;
    monitor->began = first.began;
    monitor->cancelled = (bool)first.cancelled;
    monitor->report->iterations = 0; /* iterations count the iterates of the answer itself */
    return status;
}

static perron_status run_linear_system(perron_solver *solver, perron_monitor *monitor,
                                       perron_error *error) {
    perron_equation along_v = *monitor->equation;
    bool warm = monitor->control.start != NULL;
    double *y = solver->iterate;
    perron_report *report = monitor->report;
    const char *cut_short = NULL; /* the limit, if any, that x_u met */
    if (along_v.dangling.values != along_v.teleport.values &&
        perron_graph_describe(solver->graph)->dangling > 0) {
        perron_status status = run_along_u(solver, monitor, error);
        if (status || monitor->cancelled) {
            return status;
        }
        cut_short = report->outcome == PERRON_LIMIT ? report->reason : NULL;
        if (warm) {
            perron_unmix_dangling(&along_v, monitor->other_half, y);
        }
    }
    along_v.dangling = along_v.teleport;
    double rate = warm ? perron_jump_rate(&along_v, y) : 0;
    if (rate > 0) {
        perron_multiply(&along_v, 1 / rate, y, y);
    }
    perron_status status = run(solver, &along_v, y, monitor, error);
    if (cut_short && !monitor->control.fixed_steps && report->outcome == PERRON_STALLED) {
        report->outcome = PERRON_LIMIT; /* no x_v could have made up for x_u */
        report->reason = cut_short;
    }
    return status;
}

static perron_status dispatch(perron_solver *solver, perron_monitor *monitor, perron_error *error) {
    const perron_equation *equation = monitor->equation;
    const perron_method *method = solver->setup.method;
    bool shows_iterates = monitor->control.fixed_steps && !(method->traits & PERRON_NO_ITERATES);
    if (equation->alpha == 1 && !shows_iterates) {
        return perron_solve_undamped(solver->graph, solver->iterate, monitor, error);
    }
    double unreported = solver->setup_seconds;
    perron_status status = factor(solver, equation->alpha, error);
    monitor->began += solver->setup_seconds - unreported;
    if (status) {
        return status;
    }
    return method->traits & PERRON_LINEAR_SYSTEM
               ? run_linear_system(solver, monitor, error)
               : run(solver, equation, solver->iterate, monitor, error);
}

static perron_status prepare(perron_solver *solver, const perron_problem *problem,
                             perron_equation *equation, perron_control *control,
                             perron_error *error) {
    perron_status status = perron_pose(solver->graph, problem, &solver->jumps, equation, error);
    if (status ||
        (status =
             perron_complete_control(equation, solver->setup.method->traits, control, error)) ||
        (perron_watches_every_step(control) &&
         (status = perron_need_vector(equation, &solver->previous, error)))) {
        return status;
    }
    if (control->start) {
        return perron_to_distribution(solver->graph, equation, "start", control->start,
                                      solver->iterate, error);
    }
    perron_copy_teleport(equation, solver->iterate);
    return PERRON_OK;
}

perron_status perron_solve(perron_solver *solver, const perron_problem *problem,
                           const perron_control *control, double *scores, perron_report *report,
                           perron_error *error) {
    const perron_problem posed = problem ? *problem : perron_default_problem();
    perron_equation equation = {.links = solver->setup.links,
                                .team = solver->setup.team,
                                .scratch = solver->scratch,
                                .row_order = solver->row_order,
                                .reach = solver->reach};
    perron_monitor monitor = {.equation = &equation,
                              .control = control ? *control : (perron_control){0},
                              .scores = scores,
                              .report = report,
                              .began = perron_seconds()};
    *report = (perron_report){
        .outcome = PERRON_STALLED, .method = solver->setup.method->name, .error_bound = INFINITY};
    perron_status status = prepare(solver, &posed, &equation, &monitor.control, error);
    monitor.previous = solver->previous;
    if (status || (status = dispatch(solver, &monitor, error))) {
        return status;
    }
    report->tolerance = monitor.control.tolerance;
    report->solve_seconds = perron_seconds() - monitor.began - monitor.trace_seconds;
    report->setup_seconds += solver->setup_seconds;
    solver->setup_seconds = 0;
    return monitor.cancelled ? PERRON_FAIL(error, PERRON_CANCELLED, "cancelled") : PERRON_OK;
}
