#include "mpi/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

#include "mpi/world.h"

static matrix_block allocate_block(uint32_t rows, uint64_t entries) {
    return (matrix_block){world_allocate(rows + 1, sizeof(PetscInt)),
                          world_allocate(entries, sizeof(PetscInt)),
                          world_allocate(entries, sizeof(PetscScalar))};
}

/* A row is in order of source, so it has own nodes below i, perhaps i, those above, and ghosts. */
static void fill_rows(const mpi_graph *graph, double alpha, matrix_block own, matrix_block ghost) {
    const perron_links links = graph->links;
    PetscInt at = 0;
    PetscInt ghost_at = 0;
    for (uint32_t i = 0; i < links.nodes; i++) {
        uint64_t k = links.start[i];
        uint64_t end = links.start[i + 1];
#define ENTRY(k) (-alpha * perron_link_weight(&links, k) * links.share[links.source[k]])
        for (; k < end && links.source[k] < i; k++, at++) {
            own.column[at] = (PetscInt)links.source[k];
            own.value[at] = ENTRY(k);
        }
        bool loop = k < end && links.source[k] == i;
        own.column[at] = (PetscInt)i;
        own.value[at++] = loop ? 1 + ENTRY(k) : 1;
        for (k += loop; k < end && links.source[k] < links.nodes; k++, at++) {
            own.column[at] = (PetscInt)links.source[k];
            own.value[at] = ENTRY(k);
        }
        for (; k < end; k++, ghost_at++) {
            ghost.column[ghost_at] = graph->ghost[links.source[k] - links.nodes];
            ghost.value[ghost_at] = ENTRY(k);
        }
#undef ENTRY
        own.start[i + 1] = at;
        ghost.start[i + 1] = ghost_at;
    }
}

perron_status matrix_build(const mpi_graph *graph, double alpha, mpi_matrix *matrix,
                           perron_error *error) {
    *matrix = (mpi_matrix){0};
    const perron_links *links = &graph->links;
    uint64_t most = world_count(links->count + links->nodes, MPI_MAX);
    if (most > PETSC_MAX_INT) {
        return PERRON_FAIL(error, PERRON_TOO_BIG,
                           "one rank would hold %" PRIu64 " entries of the matrix, too many for "
                           "this PETSc's 32-bit indices; use more ranks",
                           most);
    }
    uint64_t crossing = 0;
    for (uint64_t k = 0; k < links->count; k++) {
        crossing += links->source[k] >= links->nodes;
    }
    matrix_block own = allocate_block(links->nodes, links->count - crossing + links->nodes);
    matrix_block ghost = allocate_block(links->nodes, crossing);
    fill_rows(graph, alpha, own, ghost);
    *matrix = (mpi_matrix){NULL, own, ghost,
                           (double)world_count(own.start[links->nodes] + crossing, MPI_SUM)};
    PetscInt rows = (PetscInt)links->nodes;
    PetscInt nodes = (PetscInt)graph->whole.nodes;
    MatCreateMPIAIJWithSplitArrays(WORLD, rows, rows, nodes, nodes, own.start, own.column,
                                   own.value, ghost.start, ghost.column, ghost.value, &matrix->mat);
    return PERRON_OK;
}

static void free_block(matrix_block block) {
    free(block.start);
    free(block.column);
    free(block.value);
}

void matrix_clear(mpi_matrix *matrix) {
    MatDestroy(&matrix->mat);
    free_block(matrix->own);
    free_block(matrix->ghost);
}
