/* Runs solvers side by side, and measures their true error and their speed. See docs/compare.md. */
#ifndef PERRON_COMPARE_H
#define PERRON_COMPARE_H

#include "perron/reference.h"

PERRON_BEGIN_DECLS

#define PERRON_COMPARE_SECONDS 10 /* the default limit on one run */
#define PERRON_COMPARE_TOP 10     /* the leading places that are compared */

/* A method with its settings. */
typedef struct perron_entrant {
    char name[64];
    const perron_method *method;
    perron_settings settings;
} perron_entrant;

/* Reads METHOD[:SETTING]..., such as "gmres:subspace=20:precondition". The keys are subspace,
 * relaxation, precondition, threads and seed. A bare number is the relaxation factor if it is below
 * 2, and otherwise the subspace. A setting that the method would ignore is refused, unless it comes
 * from `defaults`, which may be NULL. */
perron_status perron_entrant_parse(const char *text, const perron_settings *defaults,
                                   perron_entrant *entrant, perron_error *error);

/* A graph, and what to solve on it. */
typedef struct perron_subject {
    const char *name;
    const perron_graph *graph;
    perron_problem problem; /* its α is not used */
    const double *start;    /* as in perron_control */
} perron_subject;

/* Zero gives the defaults, but for the subjects. All that it points to stays the caller's, and must
 * outlive the comparison. */
typedef struct perron_plan {
    const perron_subject *subjects;
    size_t subject_count;
    const double *alphas; /* 0.85 by default */
    size_t alpha_count;
    const perron_entrant *entrants; /* by default, every built-in method that does not sample, */
    size_t entrant_count;
    perron_settings settings; /* with these settings */

    /* For every run; its start and trace are not used. Its max_seconds also refuses a set-up that
     * is expected to take longer. */
    perron_control control;
    int repeats; /* by default up to 101, and the fewer the longer that a run takes */

    /* Told what is about to be done. It gets the control's context. Optional. */
    void (*progress)(void *context, const char *doing);
} perron_plan;

/* One entrant on one subject at one α. */
typedef struct perron_run {
    const perron_subject *subject;
    const perron_entrant *entrant;
    double alpha;
    const perron_reference *reference; /* NULL if the problem has no single answer */
    perron_status status;              /* what follows `note` has a meaning only if this is OK */
    char note[256];                    /* why it did not run, or did not converge; or empty */

    perron_report report; /* its times are medians */
    double seconds;       /* the median of set-up and solve together */
    int repeats;
    double error;      /* the true one, in the 1-norm */
    uint32_t top;      /* PERRON_COMPARE_TOP, or the nodes if there are fewer */
    uint32_t agreeing; /* of those places, the ones with the reference's node or one tied with it */
} perron_run;

/* "converged", "limit" or "stalled"; "skipped" if the method does not apply or was refused; or
 * "failed". */
const char *perron_run_status(const perron_run *run);

typedef struct perron_comparison perron_comparison;

/* A solver that cannot run does not fail the call: its row says why. The caller owns the result. */
perron_status perron_compare(const perron_plan *plan, perron_comparison **comparison,
                             perron_error *error);
void perron_comparison_free(perron_comparison *comparison);

/* These results belong to the comparison. The plan has its defaults filled in, and the runs are in
 * order of subject, then α, then entrant. */
const perron_plan *perron_comparison_plan(const perron_comparison *comparison);
const perron_run *perron_comparison_runs(const perron_comparison *comparison, size_t *count);

/* An iterate, measured against the reference. */
typedef struct perron_sample {
    perron_iterate iterate;
    double error;
    uint32_t agreeing;
} perron_sample;

typedef void perron_sample_sink(void *context, const perron_sample *sample);

/* Repeats a run, untimed, and hands over each iterate. One that never ran has none. */
perron_status perron_run_trace(const perron_comparison *comparison, const perron_run *run,
                               perron_sample_sink *sink, void *context, perron_error *error);

PERRON_END_DECLS
#endif
