#include "trial.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

trial trial_open(const perron_method *method, const specimen *s, perron_settings settings) {
    trial t = {.method = method,
               .specimen = s,
               .graph = specimen_graph(s),
               .scores = room_for(s->nodes, sizeof(double))};
    if (settings.max_seconds == 0) { /* held against an estimate, never against the clock */
        settings.max_seconds = 0.02;
    }
    perron_status status = perron_solver_new(t.graph, method, &settings, &t.solver, &t.error);
    bool one_way = status == PERRON_NOT_APPLICABLE && (method->traits & PERRON_SYMMETRIC_ONLY) &&
                   !s->options.undirected;
    bool too_big =
        status == PERRON_TOO_BIG && (method->traits & PERRON_NO_ITERATES) && s->nodes > 40;
    EXPECT(status == PERRON_OK || one_way || too_big, "%s: %s", s->name, t.error.message);
    return t;
}

void trial_close(trial *t) {
    perron_solver_free(t->solver);
    perron_graph_free(t->graph);
    free(t->scores);
}

perron_status trial_try(trial *t, perron_control control) {
    if ((t->method->traits & PERRON_RANDOM) && control.max_passes == 0 &&
        t->specimen->problem.alpha < 1) {
        control.max_passes = t->specimen->nodes < 1000 ? 40 : 1;
    }
    return perron_solve(t->solver, &t->specimen->problem, &control, t->scores, &t->report,
                        &t->error);
}

void trial_solve(trial *t, perron_control control) {
    const specimen *s = t->specimen;
    const perron_report *report = &t->report;
    EXPECT(trial_try(t, control) == PERRON_OK, "%s: %s", s->name, t->error.message);
    long double total = 0;
    for (uint32_t i = 0; i < s->nodes; i++) {
        EXPECT(t->scores[i] >= 0, "%s: node %u scores %g", s->name, i, t->scores[i]);
        total += t->scores[i];
    }
    EXPECT_NEAR((double)total, 1, 8 * DBL_EPSILON + s->nodes * (double)LDBL_EPSILON);
    bool converged = report->outcome == PERRON_CONVERGED;
    assert_true(converged == (report->reason == NULL));
    assert_true(control.tolerance == 0 || report->tolerance == control.tolerance);
    assert_true(report->passes >= 0 && report->setup_seconds >= 0 && report->solve_seconds >= 0);
    EXPECT(control.max_passes == 0 || report->passes <= control.max_passes,
           "%s: %g passes, with a limit of %g", s->name, report->passes, control.max_passes);
    if (converged && control.rule == PERRON_STOP_ON_BOUND) {
        assert_true((s->problem.alpha < 1 ? report->error_bound : report->residual) <=
                    report->tolerance);
    }
}

double trial_check_bound(const trial *t, const long double *truth) {
    const specimen *s = t->specimen;
    double bound = t->report.error_bound;
    double error = truth ? oracle_distance(t->scores, truth, s->nodes) : 0;
    EXPECT(error <= bound, "%s: the error %g is above the bound %g", s->name, error, bound);
    if (s->problem.alpha < 1 && (!truth || s->nodes < 1000)) {
        /* Sharper than the above: it leaves the allowance for rounding no room to be too small. */
        double proved = oracle_residual(s, t->scores) / (1 - s->problem.alpha);
        EXPECT(proved <= bound, "%s: the residual proves %g, not %g", s->name, proved, bound);
    }
    return error;
}

void trial_check_answer(const trial *t, const long double *truth) {
    const perron_report *report = &t->report;
    double error = trial_check_bound(t, truth);
    EXPECT(report->outcome == PERRON_CONVERGED || (t->method->traits & PERRON_RANDOM),
           "%s at alpha %.10g: %s (%s) after %g passes, with error %g and bound %g",
           t->specimen->name, t->specimen->problem.alpha, perron_outcome_name(report->outcome),
           report->reason, report->passes, error, report->error_bound);
}

bool trial_run(const perron_method *method, const specimen *s, perron_settings settings,
               const long double *truth) {
    trial t = trial_open(method, s, settings);
    bool taken = t.solver != NULL;
    if (taken) {
        trial_solve(&t, (perron_control){0});
        trial_check_answer(&t, truth);
    }
    trial_close(&t);
    return taken;
}

bool is_tuned(const perron_method *method) {
    return strcmp(method->name, "auto") == 0;
}

specimen specimen_for(const perron_method *method) {
    uint32_t nodes = method->traits & PERRON_NO_ITERATES ? 40 : 180;
    specimen s = specimen_draw(&(perron_random){7}, ONE_GIANT, nodes, 3 * (size_t)nodes);
    s.options.undirected = method->traits & PERRON_SYMMETRIC_ONLY;
    s.nodes += 2; /* these dangle, even when links run both ways */
    return s;
}
