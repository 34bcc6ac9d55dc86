/* Prints nanoseconds for each link, on one thread: of one of auto's passes, all its overheads
 * included, and of two loops that do less than any pass can. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/machine.h"
#include "perron/method.h"
#include "perron/perron.h"

enum {
    RUNS = 20,
    SECONDS = 8,
    LANES = 8,
};

/* Adds up z at each link's source, with no rows to end and nothing to store; or, without z, just
 * the sources. */
PERRON_KERNEL double time_bare_loop(const perron_links *links, const double *z) {
    double sums[LANES] = {0};
    uint32_t total = 0;
    double began = perron_seconds();
    for (uint64_t k = 0; k + LANES <= links->count; k += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            if (z) {
                sums[lane] += z[links->source[k + lane]];
            } else {
                total += links->source[k + lane];
            }
        }
    }
    __asm__ volatile("" : : "m"(sums), "r"(total)); /* or the loop would be dropped */
    return perron_seconds() - began;
}

int main(int argc, char **argv) {
    perron_graph *graph = NULL;
    perron_solver *solver = NULL;
    perron_error error = {"usage: pass-limit GRAPH"};
    double *scores = NULL;
    bool failed = argc != 2 || perron_read(argv[1], NULL, &graph, NULL, &error) ||
                  !(scores = perron_allocate(perron_graph_nodes(graph), sizeof *scores)) ||
                  perron_solver_new(graph, perron_methods()[0], &(perron_settings){.threads = 1},
                                    &solver, &error);
    double best[3] = {INFINITY, INFINITY, INFINITY};
    double deadline = perron_seconds() + SECONDS;
    for (int run = 0; !failed && run < RUNS && perron_seconds() < deadline; run++) {
        perron_report report;
        failed = perron_solve(solver, NULL, NULL, scores, &report, &error);
        best[0] = fmin(best[0], report.solve_seconds / report.passes);
        best[1] = fmin(best[1], time_bare_loop(perron_graph_links(graph), scores));
        best[2] = fmin(best[2], time_bare_loop(perron_graph_links(graph), NULL));
    }
    for (int k = 0; !failed && k < 3; k++) {
        printf("%.2f\n", 1e9 * best[k] / (double)perron_graph_links(graph)->count);
    }
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    perron_solver_free(solver);
    free(scores);
    perron_graph_free(graph);
    return failed;
}
