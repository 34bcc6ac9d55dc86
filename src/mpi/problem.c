#include "mpi/problem.h"

#include <math.h>

#include "core/labels.h"
#include "mpi/shares.h"
#include "mpi/world.h"
#include "perron/method.h"

/* The power of 2 keeps the sum from overflowing. Some weight is positive. */
static void scale_to_sum_1(double *weights, uint32_t count) {
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        largest = fmax(largest, weights[i]);
    }
    int exponent = ilogb(world_real(largest, MPI_MAX));
    perron_sum sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = ldexp(weights[i], -exponent);
        perron_sum_add(&sum, weights[i]);
    }
    double total = world_sum(perron_sum_value(sum));
    for (uint32_t i = 0; i < count; i++) {
        weights[i] /= total;
    }
}

/* The ids that this rank answers for. Every id has such a rank, whether or not it names a node. */
static perron_id_range own_ids(const mpi_graph *graph) {
    uint64_t last = graph->own ? perron_labels_number(graph->labels, graph->own - 1) : 0;
    uint64_t before = world_before(last, MPI_MAX);
    if (!graph->own) {
        return (perron_id_range){1, 0};
    }
    return (perron_id_range){graph->first ? before + 1 : 0,
                             graph->first + graph->own == graph->whole.nodes ? UINT64_MAX : last};
}

/* Every rank reads the whole file, and keeps its own part. */
static perron_status read_weights(const char *path, const char *encoding, const mpi_graph *graph,
                                  const double **weights, perron_error *error) {
    if (!path) {
        return PERRON_OK;
    }
    double *room = world_allocate(graph->own, sizeof *room);
    *weights = room;
    perron_id_range ids = own_ids(graph);
    double size = 0;
    perron_status status = shares_measure(path, &size, error);
    if (!status) {
        status = perron_read_vector_part(path, encoding, graph->labels, &ids, room, error);
    }
    if (!(status = world_agree(status, 0, error))) {
        scale_to_sum_1(room, graph->own);
    }
    return status;
}

static perron_status find_nodes(const cli_list *names, const mpi_graph *graph,
                                const double **weights, perron_error *error) {
    double *room = world_allocate(graph->own, sizeof *room);
    *weights = room;
    for (size_t k = 0; k < names->count; k++) {
        uint32_t node = 0;
        bool found = !perron_label_find_typed(graph->labels, names->items[k], &node, error);
        if (found) {
            room[node] = 1;
        }
        if (!world_any(found)) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "--from: %s", error->message);
        }
    }
    scale_to_sum_1(room, graph->own);
    return PERRON_OK;
}

perron_status problem_pose(const cli_rank_arguments *given, const mpi_graph *graph,
                           perron_problem *problem, const double **start, perron_error *error) {
    const cli_problem *posed = &given->problem;
    const char *encoding = given->input.read.encoding;
    *problem = cli_problem_without_vectors(posed);
    perron_status status =
        posed->from.count
            ? find_nodes(&posed->from, graph, &problem->teleport, error)
            : read_weights(posed->teleport, encoding, graph, &problem->teleport, error);
    if (!status && !problem->dangling_uniform) {
        status = read_weights(posed->dangling, encoding, graph, &problem->dangling, error);
    }
    return status ? status : read_weights(given->start, encoding, graph, start, error);
}
