/* test_stress_random [small|large COUNT [FIRST [METHOD]]] puts the seeded problems from FIRST on
 * through every method, or one. A fault names its seed, so COUNT = 1 repeats it.
 *
 * Half of the problems have default settings, and must converge. The rest have any settings,
 * tolerance, start and limit, and need only tell the truth. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "draw.h"
#include "judge.h"
#include "tests/conformance/checks.h"

enum {
    MOST_VECTORS = 20,
    MOST_METHODS = 64,
    BRIEF_WORK = 2000000, /* links, for a textbook iteration on a large graph */
};

/* Problems on one graph, for one call of perron_solve_many. */
typedef struct batch {
    bool large, defaults;
    specimen s;
    perron_graph *graph;
    oracle *oracle;
    long double *truth; /* of the first problem, if it is small */
    perron_settings settings;
    perron_control control;
    size_t count;
    perron_problem problems[MOST_VECTORS];
    uint32_t from[MOST_VECTORS];
} batch;

static void draw_problems(batch *b, perron_random *random) {
    b->count =
        one_in(random, b->large ? 2 : 20) ? 1 + perron_random_below(random, MOST_VECTORS) : 1;
    bool one_alpha = !one_in(random, 4);
    bool from_each = b->count > 1 && one_in(random, 2);
    double alpha = draw_alpha(random, b->large || !b->defaults);
    for (size_t k = 0; k < b->count; k++) {
        b->from[k] = perron_random_below(random, b->s.nodes);
        b->problems[k] = from_each ? (perron_problem){.from = &b->from[k], .from_count = 1}
                                   : draw_jumps(&b->s, random, &b->from[k]);
        b->problems[k].alpha = k == 0 || one_alpha ? alpha : draw_alpha(random, false);
    }
    b->s.problem = b->problems[0];
}

static void batch_draw(batch *b, bool large, unsigned long seed) {
    perron_random *random = &(perron_random){2 * seed + large};
    *b = (batch){.large = large, .defaults = seed % 2 == 0};
    b->s = large ? draw_large_graph(random) : draw_small_graph(random);
    (void)snprintf(b->s.name, sizeof b->s.name, "%s %lu", large ? "large" : "small", seed);
    draw_problems(b, random);
    if (!b->defaults) {
        b->settings = draw_settings(random);
        b->control = draw_control(&b->s, random);
    }
    b->settings.precondition = one_in(random, 2);
    b->settings.threads = 1 + (int)perron_random_below(random, 4);
    b->settings.max_seconds = large ? 0.05 : 0.002; /* held against estimates, not the clock */
    b->graph = specimen_graph(&b->s);
    b->oracle = oracle_new(&b->s);
    b->truth = large ? NULL : oracle_scores(&b->s);
}

static void batch_clear(batch *b) {
    for (size_t k = 1; k < b->count; k++) { /* the first is the specimen's */
        free((void *)b->problems[k].teleport);
        free((void *)b->problems[k].dangling);
    }
    free((void *)b->control.start);
    free(b->truth);
    oracle_free(b->oracle);
    perron_graph_free(b->graph);
    specimen_clear(&b->s);
}

/* Passes to allow a method that would take too long, or 0. */
static double brief_run(const batch *b, const perron_method *method) {
    if (method->traits & PERRON_RANDOM) {
        return b->large ? 1 : 10;
    }
    bool slow = b->large && !(method->traits & PERRON_NO_ITERATES);
    return slow ? 12 + floor(BRIEF_WORK / (double)(b->s.count + b->s.nodes)) : 0;
}

static void batch_run(const batch *b, tally *t) {
    size_t count = t->method == perron_methods()[0] || b->count < 2 ? b->count : 2;
    perron_control control = b->control;
    double brief = brief_run(b, t->method);
    if (brief > 0 && (control.max_passes == 0 || brief < control.max_passes)) {
        control.max_passes = brief;
    }
    double *scores = room_for(count * b->s.nodes, sizeof *scores);
    perron_report reports[MOST_VECTORS];
    perron_error error;
    perron_solver *solver = NULL;
    perron_status status = perron_solver_new(b->graph, t->method, &b->settings, &solver, &error);
    if (status || (status = perron_solve_many(solver, b->problems, count, &control, scores, reports,
                                              &error))) {
        judge_failure(t, &b->s, status, &error);
    }
    for (size_t k = 0; k < count && !status; k++) {
        judge_run(t, &(run){&b->s, b->oracle, k == 0 ? b->truth : NULL, &b->problems[k], &control,
                            b->defaults && brief == 0, scores + k * b->s.nodes, &reports[k]});
    }
    perron_solver_free(solver);
    free(scores);
}

static bool survives(bool large, unsigned long count, unsigned long first, const char *only) {
    tally tallies[MOST_METHODS] = {{0}};
    size_t methods = 0;
    for (const perron_method *const *method = perron_methods(); *method; method++) {
        if (!only || strcmp(only, (*method)->name) == 0) {
            tallies[methods++].method = *method;
        }
    }
    for (unsigned long seed = first; seed < first + count; seed++) {
        batch b;
        batch_draw(&b, large, seed);
        for (size_t m = 0; m < methods; m++) {
            batch_run(&b, &tallies[m]);
        }
        batch_clear(&b);
    }
    printf("\n%lu %s problems from seed %lu\n", count, large ? "large" : "small", first);
    return judge_sum_up(tallies) == 0 && methods > 0;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    if (argc < 3) {
        /* On large problem 76, sweeps and state reduction both get nowhere. */
        return !survives(false, 200, 0, NULL) || !survives(true, 3, 0, "auto") ||
               !survives(true, 1, 76, "auto");
    }
    return !survives(strcmp(argv[1], "large") == 0, strtoul(argv[2], NULL, 10),
                     argc > 3 ? strtoul(argv[3], NULL, 10) : 0, argc > 4 ? argv[4] : NULL);
}
