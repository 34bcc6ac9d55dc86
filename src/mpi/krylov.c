#include "mpi/krylov.h"

#include <math.h>

#include "core/machine.h"
#include "mpi/petsc.h"
#include "mpi/world.h"

enum {
    PATIENCE = 50,    /* iterations without a smaller residual, at the least, before a solve ends */
    FIRST_PASSES = 3, /* that one iteration of the default method may take */
};

/* What PETSc has logged of products, sweeps and triangular solves: two flops for an entry. */
static double passes_so_far(const mpi_krylov *krylov) {
    static const char *const names[] = {"MatMult",          "MatSOR",           "MatSolve",
                                        "MatMultTranspose", "MatSolveTranspos", NULL};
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
    return world_real(flops, MPI_SUM) / (2 * krylov->entries);
}

static bool limit_reached(mpi_krylov *krylov, double next_passes) {
    const perron_control *control = &krylov->control;
    if (krylov->passes + next_passes > control->max_passes) {
        krylov->limit = "it reached the limit on passes";
    } else if (control->max_seconds > 0 &&
               world_any(perron_seconds() - krylov->began > control->max_seconds)) {
        krylov->limit = "it ran out of time";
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
    bool stuck = !krylov->sweeping && idle > PATIENCE + krylov->best_iteration / 4;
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

static void set_method(mpi_krylov *krylov, KSPType type) {
    PC pc = NULL;
    KSPSetType(krylov->ksp, type);
    KSPGetPC(krylov->ksp, &pc);
    PCSetType(pc, PCSOR);
    PCSORSetSymmetric(pc, SOR_LOCAL_FORWARD_SWEEP);
}

static void find_name(mpi_krylov *krylov) {
    PC pc = NULL;
    KSPType method = NULL;
    PCType preconditioner = NULL;
    KSPGetPC(krylov->ksp, &pc);
    KSPGetType(krylov->ksp, &method);
    PCGetType(pc, &preconditioner);
    (void)snprintf(krylov->name, sizeof krylov->name, "%s+%s", method, preconditioner);
}

static bool is_given(const char *option) {
    PetscBool given = PETSC_FALSE;
    PetscOptionsHasName(NULL, NULL, option, &given);
    return given;
}

perron_status krylov_choose(mpi_krylov *krylov, perron_error *error) {
    *krylov = (mpi_krylov){.may_change = !is_given("-ksp_type") && !is_given("-pc_type")};
    PetscLogDefaultBegin();
    KSPCreate(WORLD, &krylov->ksp);
    set_method(krylov, KSPBCGS);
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
}

void krylov_attach(mpi_krylov *krylov, const mpi_matrix *matrix) {
    krylov->entries = matrix->entries;
    KSPSetOperators(krylov->ksp, matrix->mat, matrix->mat);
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
        double most = fmin(PATIENCE + log(reduction) / log(alpha), PETSC_MAX_INT / 2.0);
        krylov->reduction = reduction;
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
    if (!krylov->may_change || krylov->sweeping) {
        return false;
    }
    set_method(krylov, KSPRICHARDSON);
    KSPSetPCSide(krylov->ksp, PC_LEFT);
    find_name(krylov);
    return krylov->sweeping = true;
}
