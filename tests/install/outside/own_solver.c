/* A method that Perron does not have, from the installed headers alone, compared with UMFPACK. */
#include <perron/compare.h>
#include <perron/examples.h>
#include <perron/method.h>
#include <stdio.h>
#include <stdlib.h>

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    *state = perron_allocate(setup->links->nodes, sizeof(double));
    return *state ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

/* x ← ½x + ½Gx */
static perron_status run(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    double residual = 0;
    do {
        residual = perron_apply_google(equation, x, state);
        perron_combine(equation, 0.5, x, 0.5, state, x);
    } while (perron_monitor_next(monitor, x, residual, 1));
    return PERRON_OK;
}

static const perron_method halfway = {
    .name = "halfway", .analyse = analyse, .run = run, .destroy = free};

static perron_status compare(const perron_graph *graph, perron_error *error) {
    perron_entrant entrants[2] = {{"halfway", &halfway}};
    perron_subject subject = {"campus", graph};
    perron_plan plan = {.subjects = &subject,
                        .subject_count = 1,
                        .entrants = entrants,
                        .entrant_count = 2,
                        .repeats = 1};
    perron_comparison *comparison = NULL;
    perron_status status = perron_entrant_parse("umfpack", NULL, &entrants[1], error);
    if (status || (status = perron_compare(&plan, &comparison, error))) {
        return status;
    }
    size_t count = 0;
    const perron_run *runs = perron_comparison_runs(comparison, &count);
    for (const perron_run *each = runs; each < runs + count; each++) {
        printf("%s %s %g\n", each->entrant->name, perron_run_status(each), each->error);
    }
    perron_comparison_free(comparison);
    return PERRON_OK;
}

int main(void) {
    perron_error error;
    perron_graph *graph = NULL;
    int failed =
        perron_example_graph("campus", NULL, &graph, NULL, &error) || compare(graph, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    perron_graph_free(graph);
    return failed;
}
