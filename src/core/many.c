/* Many problems on one graph. Threads that each take whole problems never wait for each other, as
 * those that share one must. But each then needs its own set-up, a stand-in for the solver. */
#include <stdatomic.h>
#include <stdlib.h>

#include "core/machine.h"
#include "core/solver.h"
#include "core/team.h"

enum {
    PROBLEMS_FOR_A_THREAD = 4, /* that repay its set-up */
    BYTES_FOR_A_LINK = 16,     /* in a set-up, at the most */
    BYTES_FOR_A_NODE = 200,
};

/* The stand-ins may take this much in all, or an eighth of the memory if that is less. */
#define MOST_BYTES 1e9

typedef struct job {
    perron_solver *solver;
    const perron_problem *problems;
    perron_control control;
    double *scores;
    perron_report *reports;
    atomic_bool cancelled;
    atomic_size_t first_failure; /* or the count */
    struct worker *workers;
} job;

typedef struct worker {
    job *job;
    size_t failure;
    perron_status status;
    perron_error error;
} worker;

/* Only the calling thread may ask the caller. */
static bool is_cancelled(void *context) {
    const worker *self = context;
    job *j = self->job;
    if (self == j->workers && j->control.cancelled(j->control.context)) {
        j->cancelled = true;
    }
    return j->cancelled;
}

static void solve_one(void *context, size_t k, int member) {
    job *j = context;
    worker *self = &j->workers[member];
    perron_solver **stand_in = &j->solver->stand_ins[member];
    if (k > j->first_failure) {
        return;
    }
    perron_control control = j->control;
    control.cancelled = control.cancelled ? is_cancelled : NULL;
    control.context = self;
    perron_status status =
        *stand_in ? PERRON_OK : perron_stand_in_new(j->solver, stand_in, &self->error);
    if (status || (status = perron_solve(*stand_in, &j->problems[k], &control,
                                         j->scores + k * j->solver->setup.links->nodes,
                                         &j->reports[k], &self->error))) {
        self->status = status;
        self->failure = k;
        size_t first = j->first_failure;
        while (k < first && !atomic_compare_exchange_weak(&j->first_failure, &first, k)) {
        }
    }
}

static perron_status solve_side_by_side(job *j, size_t count, perron_error *error) {
    perron_solver *solver = j->solver;
    size_t threads = (size_t)solver->setup.settings.threads;
    if (!solver->stand_ins) {
        solver->stand_ins = calloc(threads, sizeof(perron_solver *));
    }
    j->workers = solver->stand_ins ? calloc(threads, sizeof *j->workers) : NULL;
    if (!j->workers) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (size_t m = 0; m < threads; m++) {
        j->workers[m].job = j;
    }
    j->first_failure = count;
    perron_team_run(solver->setup.team, count, solve_one, j);
    perron_status status = PERRON_OK;
    for (const worker *w = j->workers; w < j->workers + threads; w++) {
        if (w->status && w->failure == j->first_failure) {
            status = PERRON_FAIL(error, w->status, "%s", w->error.message);
        }
    }
    free(j->workers);
    return status;
}

/* A trace wants its iterates in order, and a start may be the output of the problem before. */
static bool suits_side_by_side(const perron_setup *setup, const perron_control *control,
                               size_t count) {
    size_t threads = (size_t)setup->settings.threads;
    double bytes = (double)threads * (BYTES_FOR_A_LINK * (double)setup->links->count +
                                      BYTES_FOR_A_NODE * (double)setup->links->nodes);
    return (setup->method->traits & PERRON_SIDE_BY_SIDE) && !control->trace && !control->start &&
           count >= PROBLEMS_FOR_A_THREAD * threads && bytes <= MOST_BYTES &&
           8 * bytes <= perron_memory_limit();
}

perron_status perron_solve_many(perron_solver *solver, const perron_problem *problems, size_t count,
                                const perron_control *control, double *scores,
                                perron_report *reports, perron_error *error) {
    job j = {solver, problems, control ? *control : (perron_control){0}, scores, reports};
    if (suits_side_by_side(&solver->setup, &j.control, count)) {
        return solve_side_by_side(&j, count, error);
    }
    size_t nodes = solver->setup.links->nodes;
    perron_status status = PERRON_OK;
    for (size_t k = 0; k < count && !status; k++) {
        status =
            perron_solve(solver, &problems[k], control, scores + k * nodes, &reports[k], error);
    }
    return status;
}
