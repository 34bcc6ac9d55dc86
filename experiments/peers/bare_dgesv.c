/* Prints the best seconds of LAPACK's dgesv alone on a graph's I − αP, with one thread or two.
 * SciPy would time another build of OpenBLAS. */
#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/machine.h"
#include "perron/method.h"
#include "perron/read.h"

enum {
    RUNS = 10
};

static double time_dgesv(const perron_links *links, double *a, lapack_int *pivots) {
    size_t n = links->nodes;
    double *b = a + n * n;
    memset(a, 0, n * n * sizeof *a);
    for (size_t i = 0; i < n; i++) {
        a[i + i * n] = b[i] = 1;
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            a[i + links->source[k] * n] -= 0.85 * links->share[links->source[k]];
        }
    }
    lapack_int order = (lapack_int)n;
    double began = perron_seconds();
    lapack_int info = LAPACKE_dgesv_work(LAPACK_COL_MAJOR, order, 1, a, order, pivots, b, order);
    return info ? INFINITY : perron_seconds() - began;
}

int main(int argc, char **argv) {
    perron_graph *graph = NULL;
    perron_error error = {"usage: bare-dgesv GRAPH"};
    if (argc != 2 || perron_read(argv[1], NULL, &graph, NULL, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    size_t n = perron_graph_nodes(graph);
    double *a = perron_allocate(n * (n + 1), sizeof *a);
    lapack_int *pivots = perron_allocate(n, sizeof *pivots);
    double best = INFINITY;
    for (int run = 0; a && pivots && run < RUNS; run++) {
        openblas_set_num_threads(1 + 2 * run / RUNS);
        best = fmin(best, time_dgesv(perron_graph_links(graph), a, pivots));
    }
    printf("%g\n", best);
    free(a);
    free(pivots);
    perron_graph_free(graph);
    return best == INFINITY;
}
