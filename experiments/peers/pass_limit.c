/* Times the parts of a solve by auto, and two loops that do less than any pass can. It prints one
 * number on a line, in the order of `figure`. */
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
    AHEAD = 256,
};

/* In seconds, but for the passes. */
typedef enum figure {
    PASS, /* one of auto's on one thread, with all its overheads */
    GATHER,
    STREAM,
    PASSES, /* this and the rest are on all threads */
    SET_UP,
    BOUND,
    FIGURES,
} figure;

/* Adds up a float at each link's source, with no rows to end and nothing to store; or, without
 * `values`, just the sources. */
PERRON_KERNEL double time_bare_loop(const perron_links *links, const float *values,
                                    bool looks_ahead) {
    float sums[LANES] = {0};
    uint32_t total = 0;
    double began = perron_seconds();
    for (uint64_t k = 0; k + LANES + AHEAD <= links->count; k += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            if (looks_ahead) {
                __builtin_prefetch(values + links->source[k + lane + AHEAD]);
            }
            if (values) {
                sums[lane] += values[links->source[k + lane]];
            } else {
                total += links->source[k + lane];
            }
        }
    }
    __asm__ volatile("" : : "m"(sums), "r"(total)); /* or the loop would be dropped */
    return perron_seconds() - began;
}

/* A new solver's report on the problem, and then on the bound alone. */
static perron_status solve(const perron_graph *graph, double alpha, int threads, double *scores,
                           perron_report reports[2], perron_error *error) {
    perron_solver *solver = NULL;
    const perron_problem problem = {.alpha = alpha};
    const perron_control no_steps = {.fixed_steps = true};
    perron_status status = perron_solver_new(
        graph, perron_methods()[0], &(perron_settings){.threads = threads}, &solver, error);
    for (int k = 0; !status && k < 2; k++) {
        status = perron_solve(solver, &problem, k ? &no_steps : NULL, scores, &reports[k], error);
    }
    perron_solver_free(solver);
    return status;
}

static perron_status measure(const perron_graph *graph, double alpha, double *scores, float *values,
                             double *best, perron_error *error) {
    const perron_links *links = perron_graph_links(graph);
    perron_report one[2];
    perron_report all[2];
    perron_status status = solve(graph, alpha, 1, scores, one, error);
    if (status || (status = solve(graph, alpha, 0, scores, all, error))) {
        return status;
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        values[i] = (float)scores[i];
    }
    const double now[FIGURES] = {
        [PASS] = one->solve_seconds / one->passes,
        [GATHER] = fmin(time_bare_loop(links, values, false), time_bare_loop(links, values, true)),
        [STREAM] = time_bare_loop(links, NULL, false),
        [PASSES] = all->passes,
        [SET_UP] = all->setup_seconds,
        [BOUND] = all[1].solve_seconds,
    };
    for (int k = 0; k < FIGURES; k++) {
        best[k] = best[k] > 0 ? fmin(best[k], now[k]) : now[k];
    }
    return PERRON_OK;
}

int main(int argc, char **argv) {
    perron_graph *graph = NULL;
    perron_error error = {"usage: pass-limit GRAPH ALPHA"};
    double *scores = NULL;
    float *values = NULL;
    bool failed = argc != 3 || perron_read(argv[1], NULL, &graph, NULL, &error) ||
                  !(scores = perron_allocate(perron_graph_nodes(graph), sizeof *scores)) ||
                  !(values = perron_allocate(perron_graph_nodes(graph), sizeof *values));
    double best[FIGURES] = {0};
    double deadline = perron_seconds() + SECONDS;
    for (int run = 0; !failed && run < RUNS && perron_seconds() < deadline; run++) {
        failed = measure(graph, strtod(argv[2], NULL), scores, values, best, &error);
    }
    for (int k = 0; !failed && k < FIGURES; k++) {
        printf("%g\n", best[k]);
    }
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    free(scores);
    free(values);
    perron_graph_free(graph);
    return failed;
}
