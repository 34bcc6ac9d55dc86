/* Finds x >= 0 with sum 1 and x = α(Px + u·dᵀx) + (1 − α)v, and proves how near it is.
 * P is the link matrix with columns scaled to sum 1, and d marks the dangling nodes. */
#ifndef PERRON_SOLVE_H
#define PERRON_SOLVE_H

#include <stddef.h>

#include "perron/graph.h"

PERRON_BEGIN_DECLS

typedef struct perron_method perron_method;

/* A method set up for one graph. One thread at a time may call it. */
typedef struct perron_solver perron_solver;

/* What to solve. Vectors hold a weight for each node, need not sum to 1, and stay the caller's. */
typedef struct perron_problem {
    double alpha;           /* in [0, 1] */
    const double *teleport; /* v; NULL for uniform */
    const uint32_t *from;   /* or v as a list of nodes that share it equally */
    size_t from_count;
    const double *dangling; /* u; NULL for v */
    bool dangling_uniform;  /* or u uniform */
} perron_problem;

/* α = 0.85, with uniform v and u = v. */
perron_problem perron_default_problem(void);

/* How a method is set up. Zero gives the defaults; a method ignores what it has no use for. */
typedef struct perron_settings {
    int threads;        /* one for each core by default */
    double relaxation;  /* ω in (0, 2) for Gauss–Seidel sweeps; 1 by default */
    int subspace;       /* vectors in a Krylov basis */
    bool precondition;  /* a Krylov method applies a Gauss–Seidel sweep at each step */
    uint64_t seed;      /* for a method that draws random numbers */
    double max_bytes;   /* refuse a set-up that needs more; by default, the memory there is */
    double max_seconds; /* refuse a set-up that is expected to take longer; no limit by default */
} perron_settings;

/* "relaxation", "subspace" or "precondition", if that is given but `method` would ignore it.
 * Otherwise NULL. */
const char *perron_unused_setting(const perron_method *method, const perron_settings *settings);

/* What the tolerance applies to. Only the first bounds the true error. */
typedef enum perron_rule {
    PERRON_STOP_ON_BOUND,
    PERRON_STOP_ON_RESIDUAL,
    PERRON_STOP_ON_STEP, /* the change from one iterate to the next */
} perron_rule;

typedef enum perron_norm {
    PERRON_NORM_1,
    PERRON_NORM_2,
    PERRON_NORM_MAX,
} perron_norm;

/* One iterate, as a trace sees it. Iteration 0 is the start. */
typedef struct perron_iterate {
    uint64_t iteration;
    double passes;
    double seconds;       /* since the run began, less the time spent on tracing */
    const double *scores; /* with sum 1; valid during the call */
    double error_bound;
    double residual; /* in the control's norm */
    double step;     /* likewise; NaN at the start */
} perron_iterate;

/* How a run starts and ends. Zero gives the defaults. */
typedef struct perron_control {
    double tolerance;    /* on the true 1-norm error; max(1e-10, 16ε/(1 − α)) by default */
    const double *start; /* a weight for each node; v by default. May be the output array. */
    double max_passes;   /* 100,000 by default, and more on small graphs */
    double max_seconds;  /* no limit by default */
    bool fixed_steps;    /* take exactly `steps` iterations, whatever the error */
    uint64_t steps;
    perron_rule rule;
    perron_norm norm; /* for the rules on the residual and the step */
    void (*trace)(void *context, const perron_iterate *iterate);
    bool (*cancelled)(void *context); /* polled often, on the calling thread */
    void *context;
} perron_control;

typedef enum perron_outcome {
    PERRON_CONVERGED,
    PERRON_LIMIT,   /* ran out of passes, steps or time */
    PERRON_STALLED, /* stopped improving, or diverged */
} perron_outcome;

/* "converged", "limit" or "stalled". */
const char *perron_outcome_name(perron_outcome outcome);

typedef struct perron_report {
    perron_outcome outcome;
    const char *reason;   /* why it did not converge, or NULL; a constant */
    const char *method;   /* the method that ran: at α = 1, not the one that was asked for */
    double tolerance;     /* the one in force */
    double error_bound;   /* proven: ‖x − x*‖₁ is no greater. Infinite at α = 1. */
    double residual;      /* ‖r‖₁ */
    uint64_t iterations;  /* the method's own, so not comparable */
    double passes;        /* links that the method touched ÷ links; the bound's are not counted */
    double setup_seconds; /* analysis and factorisation that no earlier report has counted */
    double solve_seconds; /* iteration and the bound */
} perron_report;

/* `graph` and `method` must outlive the solver; `settings` may be NULL. The caller owns *solver. */
perron_status perron_solver_new(const perron_graph *graph, const perron_method *method,
                                const perron_settings *settings, perron_solver **solver,
                                perron_error *error);
void perron_solver_free(perron_solver *solver);

/* Fills scores[0..nodes), reusing the solver's set-up. `problem` and `control` may be NULL.
 * PERRON_OK means that `report` describes the scores: its outcome says whether they converged. */
perron_status perron_solve(perron_solver *solver, const perron_problem *problem,
                           const perron_control *control, double *scores, perron_report *report,
                           perron_error *error);

/* Solves `count` problems. The scores of problem k begin at scores[k * nodes]. */
perron_status perron_solve_many(perron_solver *solver, const perron_problem *problems, size_t count,
                                const perron_control *control, double *scores,
                                perron_report *reports, perron_error *error);

typedef enum perron_scale {
    PERRON_SCALE_ONE, /* sum 1 */
    PERRON_SCALE_N,   /* sum n */
    PERRON_SCALE_RAW, /* the solution of (I − αP)y = nv; needs u = v and α < 1 */
} perron_scale;

/* The factor that takes `scores`, with sum 1, to the given scale. With `scores` NULL, it only
 * checks that the problem has such a scale. */
perron_status perron_scale_factor(const perron_graph *graph, const perron_problem *problem,
                                  const double *scores, perron_scale scale, double *factor,
                                  perron_error *error);

PERRON_END_DECLS
#endif
