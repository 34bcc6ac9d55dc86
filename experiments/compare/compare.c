#include "perron/compare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "perron/method.h"
#include "perron/solvers.h"

/* Seconds spent on repeating a quick run. */
#define EFFORT 0.02

/* A reference's solves get this long even where the runs get less. */
#define REFERENCE_SECONDS 60

struct perron_comparison {
    perron_plan plan;
    perron_entrant *everyone;      /* if the plan named no entrants */
    perron_reference **references; /* one for each subject and α */
    perron_run *runs;
};

static perron_status enter_everyone(perron_comparison *comparison, perron_error *error) {
    perron_plan *plan = &comparison->plan;
    const perron_method *const *methods = perron_methods();
    size_t count = 0;
    while (methods[count]) {
        count++;
    }
    plan->entrants = comparison->everyone = perron_allocate(count, sizeof *comparison->everyone);
    perron_status status = plan->entrants ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t m = 0; m < count && !status; m++) {
        if (!(methods[m]->traits & PERRON_RANDOM)) {
            status = perron_entrant_parse(methods[m]->name, &plan->settings,
                                          &comparison->everyone[plan->entrant_count++], error);
        }
    }
    return status;
}

static perron_status complete_plan(perron_comparison *comparison, perron_error *error) {
    static const double usual_alpha = 0.85;
    perron_plan *plan = &comparison->plan;
    if (plan->subject_count == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "a comparison needs a graph");
    }
    if (plan->alpha_count == 0) {
        plan->alphas = &usual_alpha;
        plan->alpha_count = 1;
    }
    if (plan->control.max_seconds == 0) {
        plan->control.max_seconds = PERRON_COMPARE_SECONDS;
    }
    plan->control.trace = NULL;
    return plan->entrant_count ? PERRON_OK : enter_everyone(comparison, error);
}

/* A method's first run loads its libraries, which takes far longer than a small problem. So each
 * runs once on a triangle, where a refusal only foretells the one that its rows will report. */
static perron_status warm_up(const perron_plan *plan, perron_error *error) {
    const perron_edges triangle = {3, 3, (uint32_t[]){0, 1, 2}, (uint32_t[]){1, 2, 0}};
    perron_graph *graph = NULL;
    perron_status status = perron_graph_new(
        &triangle, NULL, &(perron_graph_options){.undirected = true}, &graph, error);
    const perron_subject subject = {.graph = graph, .problem = {.teleport = (double[]){1, 2, 4}}};
    for (size_t e = 0; e < plan->entrant_count && !status; e++) {
        perron_run run = {&subject, &plan->entrants[e], .alpha = 0.5};
        double scores[3];
        if (perron_run_once(&run, (perron_control){.max_passes = 10}, scores, NULL) ==
            PERRON_NO_MEMORY) {
            status = PERRON_OUT_OF_MEMORY(error);
        }
    }
    perron_graph_free(graph);
    return status;
}

static perron_status find_reference(const perron_plan *plan, const perron_run *run,
                                    perron_reference **reference, perron_error *error) {
    perron_announce(plan, "%s at α = %g: the reference", run->subject->name, run->alpha);
    perron_problem problem = run->subject->problem;
    problem.alpha = run->alpha;
    const perron_reference_options options = {
        .threads = plan->settings.threads,
        .max_seconds = fmax(plan->control.max_seconds, REFERENCE_SECONDS),
        .cancelled = plan->control.cancelled,
        .context = plan->control.context};
    return perron_reference_new(run->subject->graph, &problem, &options, reference, error);
}

/* Fills a run for each entrant. `blank` has their subject and α. */
static perron_status run_case(const perron_plan *plan, perron_run blank,
                              perron_reference **reference, perron_run *runs, perron_error *error) {
    perron_error why = {""};
    blank.status = find_reference(plan, &blank, reference, &why);
    blank.reference = *reference;
    if (blank.status && !(blank.status == PERRON_BAD_INPUT && blank.alpha == 1)) {
        return PERRON_FAIL(error, blank.status, "%s: %s", blank.subject->name, why.message);
    }
    snprintf(blank.note, sizeof blank.note, "%.*s", (int)sizeof blank.note - 1, why.message);
    double *scores = perron_allocate(perron_graph_nodes(blank.subject->graph), sizeof *scores);
    perron_status status = scores ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t e = 0; e < plan->entrant_count && !status; e++) {
        perron_run *run = &runs[e];
        *run = blank;
        run->entrant = &plan->entrants[e];
        if (run->reference) {
            perron_announce(plan, "%s at α = %g: %s, %zu of %zu", run->subject->name, run->alpha,
                            run->entrant->name, e + 1, plan->entrant_count);
            status = perron_run_time(run, &plan->control, plan->repeats, EFFORT, scores, error);
        }
        if (!status && !run->status) {
            status = perron_run_judge(run, scores, error);
        }
    }
    free(scores);
    return status;
}

static perron_status run_all(perron_comparison *comparison, perron_error *error) {
    const perron_plan *plan = &comparison->plan;
    size_t cases = plan->subject_count * plan->alpha_count;
    comparison->references = perron_allocate_zeroed(cases, sizeof(perron_reference *));
    comparison->runs = perron_allocate(cases * plan->entrant_count, sizeof(perron_run));
    perron_status status = comparison->references && comparison->runs ? warm_up(plan, error)
                                                                      : PERRON_OUT_OF_MEMORY(error);
    for (size_t c = 0; c < cases && !status; c++) {
        const perron_run blank = {.subject = &plan->subjects[c / plan->alpha_count],
                                  .alpha = plan->alphas[c % plan->alpha_count]};
        status = run_case(plan, blank, &comparison->references[c],
                          comparison->runs + c * plan->entrant_count, error);
    }
    return status;
}

perron_status perron_compare(const perron_plan *plan, perron_comparison **comparison,
                             perron_error *error) {
    *comparison = malloc(sizeof **comparison);
    if (!*comparison) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    **comparison = (perron_comparison){*plan};
    perron_status status = complete_plan(*comparison, error);
    if (status || (status = run_all(*comparison, error))) {
        perron_comparison_free(*comparison);
        *comparison = NULL;
    }
    return status;
}

void perron_comparison_free(perron_comparison *comparison) {
    if (!comparison) {
        return;
    }
    size_t cases = comparison->plan.subject_count * comparison->plan.alpha_count;
    for (size_t c = 0; comparison->references && c < cases; c++) {
        perron_reference_free(comparison->references[c]);
    }
    free(comparison->references);
    free(comparison->everyone);
    free(comparison->runs);
    free(comparison);
}

const perron_plan *perron_comparison_plan(const perron_comparison *comparison) {
    return &comparison->plan;
}

const perron_run *perron_comparison_runs(const perron_comparison *comparison, size_t *count) {
    const perron_plan *plan = &comparison->plan;
    *count = plan->subject_count * plan->alpha_count * plan->entrant_count;
    return comparison->runs;
}
