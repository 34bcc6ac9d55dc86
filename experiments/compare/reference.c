/* Iterative refinement. The verifier computes the residual r in extended precision, and the
 * correction solves (I − αS)d = r in doubles, where S = P + u·dᵀ. For b ≥ 0, (I − αS)⁻¹b is
 * ‖b‖₁ ÷ (1 − α) times the PageRank with teleport vector b, so any method can find d from the
 * positive and the negative part of r. The final residual certifies the result. */
#include "perron/reference.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "experiments/compare/verifier.h"
#include "perron/method.h"
#include "perron/solvers.h"

/* How much of the residual one correction leaves. */
#define CORRECTION_TOLERANCE 1e-6

/* At α = 1, the links that refining may touch, and certifying likewise. */
#define UNDAMPED_WORK 1e9

/* Covers the relative rounding errors of a certificate's own arithmetic. */
#define MARGIN 1.001

struct perron_reference {
    uint32_t nodes;
    double bound;
    long double *x;
    double *rounded;
};

typedef struct refinery {
    perron_reference *reference;
    perron_verifier verifier;
    perron_solver *solver;
    perron_control control;
    long double *r;
    double *part, *dangling; /* a correction's teleport vector, and u */
} refinery;

static bool cancelled(const refinery *job) {
    return job->control.cancelled && job->control.cancelled(job->control.context);
}

/* Solves as nearly as asked or, if doubles cannot prove that, as nearly as they can. */
static perron_status solve(refinery *job, const perron_problem *problem, double tolerance,
                           perron_error *error) {
    double gap = problem->alpha < 1 ? 1 - problem->alpha : 1;
    job->control.tolerance = fmax(tolerance, 256 * DBL_EPSILON / gap);
    perron_report report;
    return perron_solve(job->solver, problem, &job->control, job->reference->rounded, &report,
                        error);
}

/* Adds to x the correction for those entries of r that have the given sign. */
static perron_status correct(refinery *job, int sign, perron_error *error) {
    perron_reference *reference = job->reference;
    long double mass = 0;
    for (uint32_t i = 0; i < reference->nodes; i++) {
        job->part[i] = fmax((double)(sign * job->r[i]), 0);
        job->dangling[i] = (double)job->verifier.dangling[i];
        mass += job->part[i];
    }
    if (mass == 0) {
        return PERRON_OK;
    }
    const perron_problem problem = {
        .alpha = (double)job->verifier.alpha, .teleport = job->part, .dangling = job->dangling};
    perron_status status = solve(job, &problem, CORRECTION_TOLERANCE, error);
    long double scale = sign * mass / (1 - job->verifier.alpha);
    for (uint32_t i = 0; !status && i < reference->nodes; i++) {
        reference->x[i] = fmaxl(reference->x[i] + scale * reference->rounded[i], 0);
    }
    return status;
}

/* Near α = 1 the residual all but misses an error in the total, which is known to be 1. */
static long double scale_and_verify(const refinery *job) {
    long double *x = job->reference->x;
    long double total = perron_verifier_total(&job->verifier, x);
    for (uint32_t i = 0; i < job->reference->nodes; i++) {
        x[i] /= total;
    }
    return perron_verifier_residual(&job->verifier, x, job->r);
}

static perron_status refine_damped(refinery *job, perron_error *error) {
    long double allowance = perron_verifier_allowance();
    for (long double before = INFINITY;;) {
        long double residual = scale_and_verify(job);
        if (residual <= allowance || !(residual < before / 2)) {
            job->reference->bound =
                MARGIN * (double)((residual + allowance) / (1 - job->verifier.alpha));
            return PERRON_OK;
        }
        before = residual;
        perron_status status = correct(job, 1, error);
        if (status || (status = correct(job, -1, error))) {
            return status;
        }
    }
}

static uint64_t undamped_passes(const refinery *job) {
    const perron_links *links = job->verifier.links;
    return 200 + (uint64_t)(UNDAMPED_WORK / (double)(links->count + 4ULL * links->nodes + 1000));
}

/* An upper bound on the mean number of steps from any node to `goal`. If from everywhere the surfer
 * arrives within k steps with a chance of at least c, that mean is at most k ÷ c. */
static long double hitting_time(const refinery *job, uint32_t goal) {
    uint32_t nodes = job->reference->nodes;
    long double *arrived = job->r;
    for (uint32_t i = 0; i < nodes; i++) {
        arrived[i] = i == goal;
    }
    long double best = INFINITY;
    for (uint64_t k = 1; k <= undamped_passes(job) && !cancelled(job); k++) {
        perron_verifier_look_ahead(&job->verifier, arrived);
        arrived[goal] = 1;
        if (k & (k - 1)) {
            continue; /* look each time that k has doubled */
        }
        long double chance = 1;
        for (uint32_t i = 0; i < nodes; i++) {
            chance = arrived[i] < chance ? arrived[i] : chance;
        }
        if (chance > 0 && k / chance > 0.9L * best) {
            return fminl(best, k / chance);
        }
        best = chance > 0 ? k / chance : best;
    }
    return best;
}

/* At α = 1, I − S is singular. Power steps that hold back a little, so as not to cycle, refine x.
 * Then scale x* to agree with x at one node: the rest of their difference solves a system whose
 * inverse has as its norm the greatest mean time H to reach that node. So, for Σx = 1,
 * ‖x − x*‖₁ ≤ 2H·‖r‖₁. */
static perron_status refine_undamped(refinery *job, perron_error *error) {
    long double *x = job->reference->x;
    uint32_t nodes = job->reference->nodes;
    long double allowance = perron_verifier_allowance();
    long double residual = scale_and_verify(job);
    for (uint64_t k = undamped_passes(job); k > 0 && residual > allowance && !cancelled(job); k--) {
        for (uint32_t i = 0; i < nodes; i++) {
            x[i] += 0.75L * job->r[i];
        }
        residual = scale_and_verify(job);
    }
    uint32_t busiest = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        busiest = x[i] > x[busiest] ? i : busiest;
    }
    job->reference->bound =
        MARGIN * (double)(2 * hitting_time(job, busiest) * (residual + allowance) + allowance);
    return cancelled(job) ? PERRON_FAIL(error, PERRON_CANCELLED, "cancelled") : PERRON_OK;
}

static perron_status refine(refinery *job, const perron_graph *graph, const perron_problem *problem,
                            perron_error *error) {
    perron_reference *reference = job->reference;
    perron_status status = solve(job, problem, 0, error); /* this also checks the problem */
    if (status || (status = perron_verifier_init(&job->verifier, graph, problem, error))) {
        return status;
    }
    for (uint32_t i = 0; i < reference->nodes; i++) {
        reference->x[i] = reference->rounded[i];
    }
    status = problem->alpha < 1 ? refine_damped(job, error) : refine_undamped(job, error);
    for (uint32_t i = 0; i < reference->nodes; i++) {
        reference->rounded[i] = (double)reference->x[i];
    }
    return status;
}

static perron_reference *allocate(uint32_t nodes) {
    perron_reference *reference = malloc(sizeof *reference);
    if (reference) {
        *reference =
            (perron_reference){nodes, INFINITY, perron_allocate(nodes, sizeof(long double)),
                               perron_allocate(nodes, sizeof(double))};
    }
    return reference;
}

perron_status perron_reference_new(const perron_graph *graph, const perron_problem *problem,
                                   const perron_reference_options *options,
                                   perron_reference **reference, perron_error *error) {
    const perron_problem posed = problem ? *problem : perron_default_problem();
    const perron_reference_options chosen = options ? *options : (perron_reference_options){0};
    uint32_t nodes = perron_graph_nodes(graph);
    refinery job = {.reference = allocate(nodes),
                    .control = {.max_seconds = chosen.max_seconds,
                                .cancelled = chosen.cancelled,
                                .context = chosen.context},
                    .r = perron_allocate(nodes, sizeof(long double)),
                    .part = perron_allocate(nodes, sizeof(double)),
                    .dangling = perron_allocate(nodes, sizeof(double))};
    bool allocated = job.reference && job.reference->x && job.reference->rounded && job.r &&
                     job.part && job.dangling;
    perron_status status =
        allocated
            ? perron_solver_new(graph, chosen.method ? chosen.method : perron_methods()[0],
                                &(perron_settings){.threads = chosen.threads}, &job.solver, error)
            : PERRON_OUT_OF_MEMORY(error);
    if (status || (status = refine(&job, graph, &posed, error))) {
        perron_reference_free(job.reference);
        job.reference = NULL;
    }
    perron_verifier_clear(&job.verifier);
    perron_solver_free(job.solver);
    free(job.r);
    free(job.part);
    free(job.dangling);
    *reference = job.reference;
    return status;
}

void perron_reference_free(perron_reference *reference) {
    if (reference) {
        free(reference->x);
        free(reference->rounded);
        free(reference);
    }
}

double perron_reference_bound(const perron_reference *reference) {
    return reference->bound;
}

double perron_reference_error(const perron_reference *reference, const double *scores) {
    long double distance = 0;
    for (uint32_t i = 0; i < reference->nodes; i++) {
        distance += fabsl(scores[i] - reference->x[i]);
    }
    return (double)distance;
}

const double *perron_reference_scores(const perron_reference *reference) {
    return reference->rounded;
}
