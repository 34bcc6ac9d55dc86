/* test_stress_undamped [COUNT [FIRST]]: at α = 1 there is no bound, so `converged` must mean that
 * the answer is right. These chains are too well linked for state reduction, and hard to cross. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "draw.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/circulation.h"
#include "tests/conformance/oracle.h"

enum {
    NODES = 6000,
    CYCLES = 8, /* in each part, and each meets every node four times on average */
};

/* A row of parts, each joined to the next by one link each way or by many. The flow within them
 * may fall and rise again, so that the valleys are as hard to cross as the joins. */
static specimen draw_row(perron_random *random) {
    uint32_t parts = (uint32_t)any_size(random, 2, 60);
    uint32_t size = NODES / parts;
    double slope = any_size(random, 1, pow(1e200, 1.0 / parts));
    double spread = one_in(random, 2) ? 1 : any_size(random, 1, 1e12);
    double weakest = any_size(random, 1e-30, 1);
    specimen s = {.nodes = parts * size};
    for (uint32_t part = 0; part < parts; part++) {
        double flow = pow(slope, fabs(part - (parts - 1) / 2.0));
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            circulate(&s, random, part * size, size, 4 * size,
                      flow * any_size(random, 1, 2 * spread));
        }
        if (part > 0) {
            double join = flow / slope * any_size(random, weakest, 1);
            specimen_link(&s, part * size - 1, part * size, join);
            specimen_link(&s, part * size, part * size - 1, join);
            circulate(&s, random, (part - 1) * size, 2 * size, one_in(random, 2) ? 0 : size, join);
        }
    }
    return s;
}

int main(int argc, char **argv) {
    unsigned long count = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    unsigned long faults = 0;
    double worst = 0;
    for (unsigned long seed = first; seed < first + count; seed++) {
        specimen s = draw_row(&(perron_random){seed});
        long double *truth = circulation_finish(&s);
        perron_graph *graph = specimen_graph(&s);
        double *scores = room_for(s.nodes, sizeof *scores);
        perron_report report;
        perron_error error = {""};
        perron_status status = perron_pagerank(graph, 1, scores, &report, &error);
        double distance = oracle_distance(scores, truth, s.nodes);
        worst = fmax(worst, distance);
        if (status || strcmp(report.method, "multilevel-aggregation") != 0 ||
            !(distance <= report.tolerance)) {
            faults++;
            printf("undamped %lu, %s: error %g after %g passes. %s\n", seed, report.method,
                   distance, report.passes, error.message);
        }
        free(scores);
        free(truth);
        perron_graph_free(graph);
        specimen_clear(&s);
    }
    printf("%lu problems at alpha = 1 from seed %lu: %lu faults, and no error above %.2g\n", count,
           first, faults, worst);
    return faults > 0;
}
