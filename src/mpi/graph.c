/* Repeats of a link all reach one rank, so the core merges and counts them there as it does for
 * perron. Only what concerns a node's links out has to be added up across ranks. */
#include "mpi/graph.h"

#include <petscis.h>
#include <stdlib.h>

#include "mpi/numbering.h"
#include "mpi/partition.h"
#include "mpi/world.h"

/* The core rescales weights not far beyond these, and would do so on each rank by a different
 * factor. */
static perron_status check_weights(const mpi_edges *edges, perron_error *error) {
    perron_status status = PERRON_OK;
    for (uint64_t k = 0; edges->weight && !status && k < edges->count; k++) {
        if (edges->weight[k] > 1e120 || (edges->weight[k] > 0 && edges->weight[k] < 1e-120)) {
            status = PERRON_FAIL(error, PERRON_BAD_INPUT,
                                 "the weight %g is not supported; scale the weights to lie between "
                                 "1e-120 and 1e120",
                                 edges->weight[k]);
        }
    }
    return world_agree(status, 0, error);
}

/* Finds the ghosts, and gives the edges this rank's numbering. Returns how many are self-loops. */
static uint64_t localise(mpi_edges *edges, mpi_graph *graph) {
    uint32_t *source = edges->source;
    uint32_t *target = edges->target;
    uint32_t first = graph->first;
    uint32_t own = graph->own;
    uint64_t loops = 0;
    size_t crossing = 0;
    for (uint64_t k = 0; k < edges->count; k++) {
        loops += source[k] == target[k];
        crossing += source[k] - first >= own;
        target[k] -= first;
    }
    uint64_t *foreign = world_allocate(crossing + 1, sizeof *foreign);
    for (uint64_t k = 0, at = 0; k < edges->count; k++) {
        foreign[at] = source[k];
        at += source[k] - first >= own;
    }
    uint64_t *ghosts = numbering_distinct(foreign, crossing, &graph->ghosts);
    for (uint64_t k = 0, at = 0; k < edges->count; k++) {
        bool crosses = source[k] - first >= own;
        source[k] = crosses ? own + (uint32_t)foreign[at] : source[k] - first;
        at += crosses;
    }
    graph->ghost = world_allocate(graph->ghosts, sizeof *graph->ghost);
    for (uint32_t g = 0; g < graph->ghosts; g++) {
        graph->ghost[g] = (PetscInt)ghosts[g];
    }
    free(foreign);
    free(ghosts);
    return loops;
}

static void connect_ghosts(mpi_graph *graph) {
    PetscLayout layout = NULL;
    PetscLayoutCreateFromSizes(WORLD, (PetscInt)graph->own, PETSC_DECIDE, 1, &layout);
    PetscSFCreate(WORLD, &graph->halo);
    PetscSFSetGraphLayout(graph->halo, layout, (PetscInt)graph->ghosts, NULL, PETSC_OWN_POINTER,
                          graph->ghost);
    PetscLayoutDestroy(&layout);
}

void graph_update_ghosts(const mpi_graph *graph, double *values) {
    PetscSFBcastBegin(graph->halo, MPI_DOUBLE, values, values + graph->own, MPI_REPLACE);
    PetscSFBcastEnd(graph->halo, MPI_DOUBLE, values, values + graph->own, MPI_REPLACE);
}

static perron_status build_part(const mpi_edges *edges, mpi_graph *graph, perron_error *error) {
    perron_graph_options options = edges->options;
    options.undirected = options.transpose = false;
    uint32_t nodes = graph->own + graph->ghosts;
    const perron_edges own = {nodes ? nodes : 1, edges->count, edges->source, edges->target,
                              edges->weight};
    perron_status status = perron_graph_new(&own, NULL, &options, &graph->part, error);
    if (!status) {
        status = edges->ids ? perron_labels_numbers(edges->ids, graph->own, &graph->labels, error)
                            : perron_labels_range(edges->first_id + graph->first, graph->own,
                                                  &graph->labels, error);
    }
    if (status) {
        perron_error_set(error, "on rank %d, %s; use more machines", world_rank(), error->message);
    }
    return world_agree(status, 0, error);
}

static void count_links_out(mpi_graph *graph) {
    uint32_t nodes = graph->own + graph->ghosts;
    uint32_t *degree = graph->out_degree = world_allocate(nodes, sizeof *degree);
    for (uint32_t j = 0; j < nodes; j++) {
        degree[j] = perron_graph_out_degree(graph->part, j);
    }
    PetscSFReduceBegin(graph->halo, MPI_UNSIGNED, degree + graph->own, degree, MPI_SUM);
    PetscSFReduceEnd(graph->halo, MPI_UNSIGNED, degree + graph->own, degree, MPI_SUM);
}

/* Sets total[j] for own nodes. MPI_SUM would round it once for each rank, which the bound does not
 * allow for. */
static void weigh_links_out(const mpi_graph *graph, double *total) {
    const perron_links *links = perron_graph_links(graph->part);
    perron_sum *sums = world_allocate(links->nodes, sizeof *sums);
    for (uint64_t k = 0; k < links->count; k++) {
        perron_sum_add(&sums[links->source[k]], perron_link_weight(links, k));
    }
    for (uint32_t j = graph->own; j < graph->own + graph->ghosts; j++) {
        total[j] = perron_sum_value(sums[j]);
    }
    const PetscInt *copies = NULL; /* how many ghosts each own node has */
    PetscSFComputeDegreeBegin(graph->halo, &copies);
    PetscSFComputeDegreeEnd(graph->halo, &copies);
    size_t count = 0;
    for (uint32_t j = 0; j < graph->own; j++) {
        count += copies[j];
    }
    double *parts = world_allocate(count, sizeof *parts);
    PetscSFGatherBegin(graph->halo, MPI_DOUBLE, total + graph->own, parts);
    PetscSFGatherEnd(graph->halo, MPI_DOUBLE, total + graph->own, parts);
    for (size_t j = 0, at = 0; j < graph->own; j++) {
        for (PetscInt copy = 0; copy < copies[j]; copy++) {
            perron_sum_add(&sums[j], parts[at++]);
        }
        total[j] = perron_sum_value(sums[j]);
    }
    free(parts);
    free(sums);
}

static void find_shares(mpi_graph *graph) {
    double *share = graph->share = world_allocate(graph->own + graph->ghosts, sizeof *share);
    graph->links = *perron_graph_links(graph->part);
    graph->links.nodes = graph->own;
    graph->links.share = share;
    bool weighted = world_any(graph->links.weight);
    if (weighted) {
        weigh_links_out(graph, share);
    }
    uint32_t dangling = 0;
    for (uint32_t j = 0; j < graph->own; j++) {
        double total = weighted ? share[j] : graph->out_degree[j];
        share[j] = total > 0 ? 1 / total : 0;
        dangling += total == 0;
    }
    graph_update_ghosts(graph, share);
    graph->whole.dangling = (uint32_t)world_count(dangling, MPI_SUM);
}

/* An undirected edge has been counted once at each end, unless it is a self-loop. */
static void count_whole(mpi_graph *graph, uint64_t loop_edges) {
    const perron_graph_info *part = perron_graph_describe(graph->part);
    perron_graph_info *whole = &graph->whole;
    whole->self_loops = (uint32_t)world_count(part->self_loops, MPI_SUM);
    whole->links = world_count(part->links, MPI_SUM);
    whole->repeats = world_count(part->repeats, MPI_SUM);
    if (whole->options.undirected) {
        whole->links =
            (whole->links + (whole->options.drop_self_loops ? 0 : whole->self_loops)) / 2;
        whole->repeats =
            (whole->repeats + world_count(loop_edges, MPI_SUM) - whole->self_loops) / 2;
    }
}

perron_status graph_build(mpi_edges *edges, mpi_graph *graph, perron_error *error) {
    *graph = (mpi_graph){
        {.nodes = edges->nodes, .weighted = edges->weight != NULL, .options = edges->options}};
    uint32_t *firsts = world_allocate(world_size() + 1, sizeof *firsts);
    perron_status status = check_weights(edges, error);
    status = status ? status : partition_edges(edges, firsts, error);
    graph->first = firsts[world_rank()];
    graph->own = firsts[world_rank() + 1] - graph->first;
    free(firsts);
    if (status) {
        return status;
    }
    uint64_t loop_edges = localise(edges, graph);
    if ((status = build_part(edges, graph, error))) {
        return status;
    }
    edges_clear(edges);
    connect_ghosts(graph);
    count_links_out(graph);
    find_shares(graph);
    count_whole(graph, loop_edges);
    return PERRON_OK;
}

void graph_clear(mpi_graph *graph) {
    PetscSFDestroy(&graph->halo);
    perron_graph_free(graph->part);
    perron_labels_free(graph->labels);
    free(graph->ghost);
    free(graph->share);
    free(graph->out_degree);
}
