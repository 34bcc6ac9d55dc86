#include "mpi/krylov.h"

#include <math.h>

#include "core/machine.h"
#include "core/monitor.h"
#include "mpi/petsc.h"
#include "mpi/world.h"

enum {
    PATIENCE = 50,    /* iterations without a smaller residual, at the least, before a solve ends */
    FIRST_PASSES = 6, /* that one iteration of the default method may take */
};

/* With a stored matrix, that is what PETSc has logged of products, sweeps and triangular solves:
 * two flops for an entry. */
static double passes_so_far(const mpi_krylov *krylov) {
    static const char *const names[] = {"MatMult",          "MatSOR",           "MatSolve",
                                        "MatMultTranspose", "MatSolveTranspos", NULL};
    if (!krylov->stored) {
        return krylov->sweeps.passes;
    }
    double flops = 0;
    for (const char *const *name = names; *name; name++) {
        PetscLogEvent event = -1;
        PetscEventPerfInfo logged = {0};
        PetscLogEventGetId(*name, &event);
        if (event >= 0) {
            PetscLogEventGetPerfInfo(0, event, &logged);
        }
        flops += logged.flops;
    }
    return world_real(flops, MPI_SUM) / (2 * krylov->matrix.entries);
}

static bool limit_reached(mpi_krylov *krylov, double next_passes) {
    const perron_control *control = &krylov->control;
    if (krylov->passes + next_passes > control->max_passes) {
        krylov->limit = PERRON_OUT_OF_PASSES;
    } else if (control->max_seconds > 0 &&
               world_any(perron_seconds() - krylov->began > control->max_seconds)) {
        krylov->limit = PERRON_OUT_OF_TIME;
    }
    return krylov->limit;
}

/* This only ends a solve. Whether it was any good is for the bound to say. */
static PetscErrorCode test(KSP ksp, PetscInt iteration, PetscReal norm, KSPConvergedReason *reason,
                           void *context) {
    (void)ksp;
    mpi_krylov *krylov = context;
    double before = krylov->passes;
    krylov->passes = passes_so_far(krylov);
    if (iteration == 0) {
        krylov->first_norm = norm;
    }
    if (iteration == 0 || norm < krylov->best_norm) {
        krylov->best_norm = norm;
        krylov->best_iteration = iteration;
    }
    PetscInt idle = iteration - krylov->best_iteration;
    bool stuck = !krylov->changed && idle > krylov->patience + krylov->best_iteration / 4;
    if (iteration > 0 && krylov->first_norm > 0 && norm <= krylov->reduction * krylov->first_norm) {
        *reason = KSP_CONVERGED_RTOL;
    } else if (!isfinite(norm) || stuck) {
        *reason = KSP_DIVERGED_BREAKDOWN;
    } else {
        bool limit = iteration > 0 && limit_reached(krylov, krylov->passes - before);
        *reason = limit ? KSP_DIVERGED_ITS : KSP_CONVERGED_ITERATING;
    }
    return 0;
}

static PC preconditioner(const mpi_krylov *krylov) {
    PC pc = NULL;
    KSPGetPC(krylov->ksp, &pc);
    return pc;
}

static void find_name(mpi_krylov *krylov) {
    KSPType method = NULL;
    PCType kind = "sweeps";
    KSPGetType(krylov->ksp, &method);
    if (krylov->stored) {
        PCGetType(preconditioner(krylov), &kind);
    }
    (void)snprintf(krylov->name, sizeof krylov->name, "%s+%s", method, kind);
}

static bool is_given(const char *option) {
    PetscBool given = PETSC_FALSE;
    PetscOptionsHasName(NULL, NULL, option, &given);
    return given;
}

perron_status krylov_choose(mpi_krylov *krylov, perron_error *error) {
    *krylov = (mpi_krylov){.stored = is_given("-pc_type")};
    krylov->may_change = !krylov->stored && !is_given("-ksp_type");
    if (krylov->stored) {
        PetscLogDefaultBegin();
    }
    KSPCreate(WORLD, &krylov->ksp);
    KSPSetType(krylov->ksp, KSPBCGS);
    PCSetType(preconditioner(krylov), PCSHELL);
    PetscPushErrorHandler(petsc_note_error, error);
    perron_status status = KSPSetFromOptions(krylov->ksp) ? PERRON_BAD_INPUT : PERRON_OK;
    PetscPopErrorHandler();
    if (!(status = world_agree(status, 0, error))) {
        KSPSetConvergenceTest(krylov->ksp, test, krylov, NULL);
        find_name(krylov);
    }
    return status;
}

void krylov_clear(mpi_krylov *krylov) {
    KSPDestroy(&krylov->ksp);
    matrix_clear(&krylov->matrix);
    sweeps_clear(&krylov->sweeps);
    krylov->matrix = (mpi_matrix){0};
    krylov->sweeps = (mpi_sweeps){0};
}

perron_status krylov_attach(mpi_krylov *krylov, const mpi_graph *graph, double alpha,
                            perron_error *error) {
    perron_status status = PERRON_OK;
    if (krylov->stored) {
        status = matrix_build(graph, alpha, &krylov->matrix, error);
    } else {
        sweeps_build(graph, alpha, preconditioner(krylov), &krylov->sweeps);
    }
    Mat mat = krylov->stored ? krylov->matrix.mat : krylov->sweeps.mat;
    KSPSetOperators(krylov->ksp, mat, mat);
    return status;
}

static Vec vector_on(const mpi_krylov *krylov, const double *entries) {
    Mat mat = NULL;
    PetscInt rows = 0;
    Vec vector = NULL;
    KSPGetOperators(krylov->ksp, &mat, NULL);
    MatGetLocalSize(mat, &rows, NULL);
    VecCreateMPIWithArray(WORLD, 1, rows, PETSC_DECIDE, entries, &vector);
    return vector;
}

void krylov_solve(mpi_krylov *krylov, double alpha, const double *r, double reduction, double *e) {
    Vec right = vector_on(krylov, r);
    Vec solution = vector_on(krylov, e);
    VecZeroEntries(solution);
    if (!limit_reached(krylov, FIRST_PASSES)) {
        /* Power iteration would be done by then, and the bound should have another look. */
        double most = fmin(PATIENCE + log(reduction) / log(alpha), 1e9);
        krylov->reduction = reduction;
        krylov->patience = PATIENCE + (PetscInt)(2 / sqrt(1 - alpha));
        KSPSetTolerances(krylov->ksp, reduction, 0, PETSC_DEFAULT, (PetscInt)most);
        KSPSolve(krylov->ksp, right, solution);
        PetscInt iterations = 0;
        KSPGetIterationNumber(krylov->ksp, &iterations);
        krylov->iterations += iterations;
        krylov->passes = passes_so_far(krylov);
    }
    VecDestroy(&right);
    VecDestroy(&solution);
}

bool krylov_fall_back(mpi_krylov *krylov) {
    if (!krylov->may_change || krylov->changed) {
        return false;
    }
    KSPSetType(krylov->ksp, KSPRICHARDSON);
    KSPSetPCSide(krylov->ksp, PC_LEFT);
    find_name(krylov);
    return krylov->changed = true;
}
