#include "mpi/listing.h"

#include <math.h>
#include <stdlib.h>

#include "cli/ranks.h"
#include "core/labels.h"
#include "core/order.h"
#include "mpi/world.h"

typedef struct row {
    cli_rank_row numbers;
    uint64_t order; /* by rank, and then by node */
    uint64_t id;
} row;

typedef struct listing {
    const mpi_graph *graph;
    const mpi_ranking *ranking;
    double factor;
} listing;

/* Past the last of this rank's rows comes one that is later than any. */
static row nth_row(const listing *list, uint64_t k) {
    if (k >= list->ranking->count) {
        return (row){.order = UINT64_MAX};
    }
    const mpi_graph *graph = list->graph;
    const perron_place *place = &list->ranking->places[k];
    return (row){{.score = list->factor * place->score,
                  .rank = place->rank,
                  .in = perron_graph_in_degree(graph->part, place->node),
                  .out = graph->out_degree[place->node],
                  .in_degree_rank = place->in_degree_rank},
                 .order = (uint64_t)place->rank << 32 | (graph->first + place->node),
                 .id = perron_labels_number(graph->labels, place->node)};
}

static cli_extent measure(const listing *list) {
    cli_extent own = {0};
    for (uint32_t k = 0; k < list->ranking->count; k++) {
        row next = nth_row(list, k);
        cli_extent_add(&own, &next.numbers);
    }
    return (cli_extent){(uint32_t)world_count(own.rank, MPI_MAX),
                        (uint32_t)world_count(own.in, MPI_MAX),
                        (uint32_t)world_count(own.out, MPI_MAX),
                        world_real(own.least_score > 0 ? own.least_score : INFINITY, MPI_MIN)};
}

static int in_order(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    return PERRON_ORDER(a->order, b->order);
}

static void write_rows(cli_ranks *table, row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, in_order);
    for (size_t k = 0; k < count; k++) {
        perron_number_buffer id;
        cli_write_rank(table, NULL, &rows[k].numbers, perron_format_count(rows[k].id, &id));
    }
}

/* In each round, the ranks send the rows that come before the first one that any must hold back. */
void listing_write(perron_writer *writer, const mpi_graph *graph, const mpi_ranking *ranking,
                   double factor) {
    const listing list = {graph, ranking, factor};
    cli_ranks table = {writer};
    cli_extent extent = measure(&list);
    if (writer) {
        cli_begin_ranks(&table, false, &extent);
    }
    uint32_t piece = ranking_piece();
    row *own = world_allocate(piece + 1, sizeof *own);
    for (uint64_t sent = 0, horizon = 0; horizon < UINT64_MAX;) {
        horizon = world_count(nth_row(&list, sent + piece).order, MPI_MIN);
        size_t count = 0;
        while ((own[count] = nth_row(&list, sent)).order < horizon) {
            count++;
            sent++;
        }
        row *rows = world_gather(own, count, sizeof *own, false, &count);
        write_rows(&table, rows, count);
        free(rows);
    }
    free(own);
    if (writer) {
        perron_write_end(writer);
    }
}
