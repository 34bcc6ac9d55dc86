/* perron_solve_many, with enough problems that its threads take one each. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "allocator.h"
#include "suite.h"

enum {
    THREADS = 3,
    PROBLEMS = 14,
};

typedef struct batch {
    specimen s;
    trial t;
    uint32_t from[PROBLEMS];
    perron_problem problems[PROBLEMS];
    perron_report reports[PROBLEMS];
    double *scores;
} batch;

static void batch_open(batch *b, graph_shape shape, uint64_t seed) {
    perron_random random = {seed};
    b->s = specimen_draw(&random, shape, 9000, 40000);
    b->t = trial_open(perron_methods()[0], &b->s, (perron_settings){.threads = THREADS});
    b->scores = room_for((size_t)PROBLEMS * b->s.nodes, sizeof *b->scores);
    for (size_t k = 0; k < PROBLEMS; k++) {
        b->from[k] = perron_random_below(&random, b->s.nodes);
        b->problems[k] = (perron_problem){k % 2 ? 0.85 : 0.6, .from = &b->from[k],
                                          .from_count = k > 0, .dangling_uniform = k == 5};
    }
}

static perron_status batch_solve(batch *b, const perron_control *control) {
    return perron_solve_many(b->t.solver, b->problems, PROBLEMS, control, b->scores, b->reports,
                             &b->t.error);
}

static void batch_close(batch *b) {
    free(b->scores);
    trial_close(&b->t);
    specimen_clear(&b->s);
}

void many_have_the_bits_of_single_solves(void **state) {
    (void)state;
    for (int shape = 0; shape < GRAPH_SHAPES; shape++) {
        batch b;
        batch_open(&b, (graph_shape)shape, (uint64_t)shape);
        assert_int_equal(batch_solve(&b, NULL), PERRON_OK);
        for (size_t k = 0; k < PROBLEMS; k++) {
            b.s.problem = b.problems[k];
            trial_solve(&b.t, (perron_control){0});
            trial_check_answer(&b.t, NULL);
            assert_memory_equal(b.scores + k * b.s.nodes, b.t.scores, b.s.nodes * sizeof(double));
            assert_true(b.reports[k].error_bound == b.t.report.error_bound);
        }
        batch_close(&b);
    }
}

void many_name_their_first_bad_problem(void **state) {
    (void)state;
    batch b;
    batch_open(&b, SITES, 1);
    b.problems[4].alpha = 2;
    b.problems[5].alpha = b.problems[10].alpha = 3; /* where the other threads begin */
    assert_int_equal(batch_solve(&b, NULL), PERRON_BAD_INPUT);
    assert_non_null(strstr(b.t.error.message, "not 2"));
    batch_close(&b);
}

typedef struct asker {
    pthread_t caller;
    int calls;
    bool from_elsewhere;
} asker;

static bool cancel(void *context) {
    asker *a = context;
    a->from_elsewhere |= !pthread_equal(pthread_self(), a->caller);
    return ++a->calls > 1;
}

void many_ask_only_the_caller_whether_to_stop(void **state) {
    (void)state;
    batch b;
    batch_open(&b, RING, 2);
    asker a = {pthread_self()};
    perron_status status = batch_solve(&b, &(perron_control){.cancelled = cancel, .context = &a});
    assert_int_equal(status, a.calls > 1 ? PERRON_CANCELLED : PERRON_OK);
    assert_false(a.from_elsewhere);
    batch_close(&b);
}

static perron_status solve_from_scratch(const void *context, perron_error *error) {
    batch b = *(const batch *)context;
    perron_solver *solver = NULL;
    perron_status status =
        perron_solver_new(b.t.graph, b.t.method, &(perron_settings){.threads = 1}, &solver, error);
    if (!status) {
        status = perron_solve_many(solver, b.problems, 4, NULL, b.scores, b.reports, error);
    }
    perron_solver_free(solver);
    return status;
}

void many_may_run_out_of_memory(void **state) {
    (void)state;
    batch b;
    batch_open(&b, SITES, 3);
    fail_each_allocation(solve_from_scratch, &b);
    batch_close(&b);
}
