/* Iterative refinement. The core's own code finds the residual r of x, with the compensated sums
 * that its bound needs, and PETSc solves (I − αP)e = r. Then
 *
 *     x + e = (I − αP)⁻¹(α·dᵀx·u + (1 − α)v),
 *
 * which is the answer but for a multiple of x_u, the PageRank whose jumps all follow u. The sum
 * says which multiple. If u = v, that is mere scaling; otherwise x_u is found first.
 *
 * So neither PETSc's norm nor its plain sums over a hub's links decide anything: an error in e only
 * costs another round. One round is usually enough. */
#include "mpi/solve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/bound.h"
#include "core/machine.h"
#include "core/problem.h"
#include "mpi/world.h"

typedef struct refinement {
    const mpi_graph *graph;
    mpi_krylov *krylov;
    perron_equation equation; /* of own rows */
    const double *x_u;        /* NULL if u = v */
    double *r, *trial;
    perron_mass mass; /* of the vector that was proved last */
} refinement;

static perron_bound prove(refinement *job, const double *x) {
    const perron_equation *equation = &job->equation;
    perron_mass own = perron_spread(equation, x);
    job->mass = (perron_mass){world_sum(own.total), world_sum(own.dangling)};
    graph_update_ghosts(job->graph, equation->scratch);
    perron_totals totals = perron_residual_totals(equation, x, job->mass, job->r);
    return perron_bound_from(&(perron_evidence){
        .alpha = equation->alpha,
        .nodes = job->graph->whole.nodes,
        .weighted = world_any(equation->links->weight),
        .in_parts = true,
        .mass = job->mass,
        .totals = {{world_sum(totals.sum[0]), world_sum(totals.sum[1])}},
    });
}

/* Turns e into the next x. False if it is of no use. */
static bool correct(const refinement *job, const double *x, double *e) {
    const perron_equation *equation = &job->equation;
    perron_combine(equation, 1, x, 1, e, e);
    if (job->x_u) {
        perron_combine(equation, 1, e, 1 - world_sum(perron_total(equation, e)), job->x_u, e);
    }
    for (uint32_t i = 0; i < job->graph->own; i++) {
        e[i] = e[i] <= 0 ? 0 : e[i];
    }
    double total = world_sum(perron_total(equation, e));
    perron_multiply(equation, 1 / total, e, e);
    return isnormal(total);
}

/* The reduction to ask of PETSc, which measures another norm. A long round usually does better than
 * it is asked, and a short one must make sure. */
static double aim(double needed) {
    return fmax(needed < 1e-4 ? 2 * needed : needed / 4, 1e-13);
}

/* Keeps the round's result only if it is better, and returns whether it is clearly so. */
static bool improve(refinement *job, double wanted, double *x, perron_bound *bound) {
    krylov_solve(job->krylov, job->equation.alpha, job->r, aim(wanted / bound->residual),
                 job->trial);
    perron_bound before = *bound;
    if (correct(job, x, job->trial) && (*bound = prove(job, job->trial)).error < before.error) {
        memcpy(x, job->trial, job->graph->own * sizeof *x);
        return bound->residual < 0.99 * before.residual;
    }
    *bound = prove(job, x);
    return false;
}

static perron_report refine(refinement *job, double tolerance, double *x) {
    perron_bound bound = prove(job, x);
    perron_report report = {PERRON_CONVERGED, .tolerance = tolerance};
    double allowed = tolerance * (1 - job->equation.alpha);
    for (bool stuck = false; bound.error > tolerance;) {
        double wanted = fmax(allowed - bound.allowance, bound.allowance / 16);
        if (job->krylov->limit) {
            report.outcome = PERRON_LIMIT;
            report.reason = job->krylov->limit;
            break;
        }
        if (bound.residual <= wanted || (stuck && !krylov_fall_back(job->krylov))) {
            report.outcome = PERRON_STALLED;
            report.reason = perron_why_stalled(bound, allowed);
            break;
        }
        stuck = !improve(job, wanted, x, &bound);
    }
    report.error_bound = bound.error;
    report.residual = bound.residual;
    return report;
}

/* With half of the tolerance and half of the passes. */
static double *solve_along_u(refinement job) {
    perron_control *control = &job.krylov->control;
    double *x_u = world_allocate(job.graph->own, sizeof *x_u);
    job.equation.teleport = job.equation.dangling;
    perron_copy_teleport(&job.equation, x_u);
    control->max_passes /= 2;
    refine(&job, control->tolerance / 2, x_u);
    control->max_passes *= 2;
    job.krylov->limit = NULL;
    job.krylov->iterations = 0;
    return x_u;
}

static perron_equation pose(const mpi_graph *graph, const perron_problem *problem) {
    double uniform = 1.0 / graph->whole.nodes;
    bool second = problem->dangling || problem->dangling_uniform;
    return (perron_equation){
        .links = &graph->links,
        .alpha = problem->alpha,
        .teleport = {problem->teleport, uniform},
        .dangling = {second ? problem->dangling : problem->teleport, uniform},
        .scratch = world_allocate(graph->own + graph->ghosts, sizeof(double)),
    };
}

static void run(refinement *job, mpi_solution *solution) {
    const perron_equation *equation = &job->equation;
    mpi_krylov *krylov = job->krylov;
    double *x_u = NULL;
    if (equation->dangling.values != equation->teleport.values && job->graph->whole.dangling) {
        job->x_u = x_u = solve_along_u(*job);
    }
    if (krylov->control.start) {
        perron_multiply(equation, 1, krylov->control.start, solution->scores);
    } else {
        perron_copy_teleport(equation, solution->scores);
    }
    solution->report = refine(job, krylov->control.tolerance, solution->scores);
    solution->report.method = krylov->name;
    solution->report.iterations = krylov->iterations;
    solution->report.passes = krylov->passes;
    solution->dangling = job->mass.dangling;
    free(x_u);
}

perron_status solve(mpi_krylov *krylov, const mpi_graph *graph, const perron_problem *problem,
                    const perron_control *control, mpi_solution *solution, perron_error *error) {
    *solution = (mpi_solution){world_allocate(graph->own, sizeof(double))};
    const perron_links whole = {graph->whole.nodes, world_count(graph->links.count, MPI_SUM)};
    krylov->control = *control;
    krylov->began = perron_seconds();
    perron_status status = perron_complete_control(&(perron_equation){&whole, problem->alpha}, 0,
                                                   &krylov->control, error);
    if (!status && !(status = krylov_attach(krylov, graph, problem->alpha, error))) {
        refinement job = {graph, krylov, pose(graph, problem),
                          .r = world_allocate(graph->own, sizeof(double)),
                          .trial = world_allocate(graph->own, sizeof(double))};
        run(&job, solution);
        free(job.equation.scratch);
        free(job.r);
        free(job.trial);
    }
    return status;
}
