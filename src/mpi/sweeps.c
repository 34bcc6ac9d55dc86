/* Each rank does Gauss–Seidel sweeps over its own rows, with the ghosts' values from the sweep
 * before. From y = 0 they take b to Bb, and with b = 0 they take y to (I − BA)y, where A = I − αP.
 * So a Krylov method gets BAy from the sweeps alone, with no product.
 *
 * PETSc's own SOR cannot do that across ranks, and reads 12 bytes for a link where this reads 4. */
#include "mpi/sweeps.h"

#include <stdlib.h>

#include "core/machine.h"
#include "mpi/world.h"

enum {
    SWEEPS = 2, /* for each product: one leaves too much time to PETSc's work on vectors */
    CACHED_NODES = 1 << 19,
    AHEAD = 96,
};

static void spread(const mpi_sweeps *sweeps, const double *y) {
    const mpi_graph *graph = sweeps->graph;
    double *z = sweeps->z;
    const double *share = graph->share;
#pragma omp simd
    for (size_t i = 0; i < graph->own; i++) {
        z[i] = y[i] * share[i];
    }
}

/* With `far`, z is too large for the cache, and is asked for some links ahead. */
PERRON_KERNEL double term(const perron_links *links, uint64_t k, const double *z, bool far) {
    if (far) {
        __builtin_prefetch(z + links->source[k + AHEAD]);
    }
    return perron_link_weight(links, k) * z[links->source[k]];
}

/* Plain sums are enough here, since the next round of refinement mends their errors. */
PERRON_KERNEL double row_sum(const perron_links *links, uint32_t i, const double *z, bool far) {
    uint64_t k = links->start[i];
    uint64_t end = links->start[i + 1];
    double even = 0;
    double odd = 0;
    for (; k + 2 <= end; k += 2) {
        even += term(links, k, z, far);
        odd += term(links, k + 1, z, far);
    }
    return (k < end ? even + term(links, k, z, far) : even) + odd;
}

PERRON_KERNEL void sweep_rows(const mpi_sweeps sweeps, const perron_links links, const double *b,
                              double *y) {
    bool large = links.nodes + sweeps.graph->ghosts > CACHED_NODES;
    for (uint32_t i = 0; i < links.nodes; i++) {
        double sum = large && links.start[i + 1] + AHEAD <= links.count
                         ? row_sum(&links, i, sweeps.z, true)
                         : row_sum(&links, i, sweeps.z, false);
        double known = y[i] + sweeps.step[i] * ((b ? b[i] : 0) - y[i]);
        y[i] = known + sweeps.step[i] * sweeps.alpha * sum;
        sweeps.z[i] = y[i] * links.share[i];
    }
}

/* Improves y as a solution of Ay = b. A NULL b is 0. */
static void relax(mpi_sweeps *sweeps, const double *b, double *y) {
    perron_links links = sweeps->graph->links;
    spread(sweeps, y);
    for (int k = 0; k < SWEEPS; k++) {
        graph_update_ghosts(sweeps->graph, sweeps->z);
        if (links.weight || b) {
            sweep_rows(*sweeps, links, b, y);
        } else {
            sweep_rows(*sweeps, links, NULL, y); /* the usual case, compiled without their tests */
        }
    }
    sweeps->passes += SWEEPS;
}

static void times_a(mpi_sweeps *sweeps, const double *x, double *out) {
    const perron_links links = sweeps->graph->links;
    spread(sweeps, x);
    graph_update_ghosts(sweeps->graph, sweeps->z);
    for (uint32_t i = 0; i < links.nodes; i++) {
        out[i] = x[i] - sweeps->alpha * row_sum(&links, i, sweeps->z, false);
    }
    sweeps->passes++;
}

static void times_b(mpi_sweeps *sweeps, const double *x, double *out) {
    for (size_t i = 0, own = sweeps->graph->own; i < own; i++) {
        out[i] = 0;
    }
    relax(sweeps, x, out);
}

static void times_ba(mpi_sweeps *sweeps, const double *x, double *out) {
    size_t own = sweeps->graph->own;
#pragma omp simd
    for (size_t i = 0; i < own; i++) {
        out[i] = x[i];
    }
    relax(sweeps, NULL, out);
#pragma omp simd
    for (size_t i = 0; i < own; i++) {
        out[i] = x[i] - out[i];
    }
}

static PetscErrorCode on_vectors(void (*product)(mpi_sweeps *, const double *, double *),
                                 void *sweeps, Vec x, Vec out) {
    const PetscScalar *from = NULL;
    PetscScalar *to = NULL;
    VecGetArrayRead(x, &from);
    VecGetArrayWrite(out, &to);
    product(sweeps, from, to);
    VecRestoreArrayWrite(out, &to);
    return VecRestoreArrayRead(x, &from);
}

static PetscErrorCode multiply(Mat mat, Vec x, Vec out) {
    void *sweeps = NULL;
    MatShellGetContext(mat, &sweeps);
    return on_vectors(times_a, sweeps, x, out);
}

static PetscErrorCode precondition(PC pc, Vec x, Vec out) {
    void *sweeps = NULL;
    PCShellGetContext(pc, &sweeps);
    return on_vectors(times_b, sweeps, x, out);
}

static PetscErrorCode do_both(PC pc, PCSide side, Vec x, Vec out, Vec work) {
    void *sweeps = NULL;
    PCShellGetContext(pc, &sweeps);
    if (side == PC_LEFT) {
        return on_vectors(times_ba, sweeps, x, out);
    }
    on_vectors(times_b, sweeps, x, work);
    return on_vectors(times_a, sweeps, work, out);
}

void sweeps_build(const mpi_graph *graph, double alpha, PC shell, mpi_sweeps *sweeps) {
    *sweeps = (mpi_sweeps){.graph = graph,
                           .alpha = alpha,
                           .step = world_allocate(graph->own, sizeof(double)),
                           .z = world_allocate(graph->own + graph->ghosts, sizeof(double))};
    bool loops = graph->whole.self_loops > 0;
    for (uint32_t i = 0; i < graph->own; i++) {
        sweeps->step[i] = loops ? 1 / (1 - alpha * perron_self_share(&graph->links, i)) : 1;
    }
    PetscInt rows = (PetscInt)graph->own;
    PetscInt nodes = (PetscInt)graph->whole.nodes;
    MatCreateShell(WORLD, rows, rows, nodes, nodes, sweeps, &sweeps->mat);
    MatShellSetOperation(sweeps->mat, MATOP_MULT, (void (*)(void))multiply);
    PCShellSetContext(shell, sweeps);
    PCShellSetApply(shell, precondition);
    PCShellSetApplyBA(shell, do_both);
}

void sweeps_clear(mpi_sweeps *sweeps) {
    MatDestroy(&sweeps->mat);
    free(sweeps->step);
    free(sweeps->z);
}
