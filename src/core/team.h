/* A team of threads that share out numbered tasks.
 *
 * The caller works too, and takes over the tasks of any helper that is late. So a helper that has
 * lost its core to another program delays nobody, where an OpenMP barrier would wait for it. A
 * task's result must not depend on who runs it: that is what keeps runs repeatable. */
#ifndef PERRON_CORE_TEAM_H
#define PERRON_CORE_TEAM_H

#include "perron/method.h"

#define PERRON_MAX_THREADS 256

/* `threads` counts the caller; 0 means one for each core. Helpers start when first needed. */
perron_status perron_team_new(int threads, perron_team **team, perron_error *error);
void perron_team_free(perron_team *team);

/* A NULL team, here and below, is the caller alone. */
int perron_team_size(const perron_team *team);

/* `member`, below the team's size, says whose workspace to use. The caller is member 0. */
typedef void perron_task(void *context, size_t index, int member);

/* Runs tasks 0 … count − 1. Member m begins at the m-th share of them, so that work which repeats
 * finds its data in the same cache. Tasks may not use the team. */
void perron_team_run(perron_team *team, size_t count, perron_task *task, void *context);

typedef struct perron_totals {
    double sum[4];
} perron_totals;

/* Adds up totals without loss. */
typedef struct perron_running_totals {
    perron_sum sum[4];
} perron_running_totals;

static inline void perron_totals_add(perron_running_totals *running, perron_totals more) {
    for (int t = 0; t < 4; t++) {
        perron_sum_add(&running->sum[t], more.sum[t]);
    }
}

static inline perron_totals perron_totals_value(const perron_running_totals *running) {
    perron_totals totals;
    for (int t = 0; t < 4; t++) {
        totals.sum[t] = perron_sum_value(running->sum[t]);
    }
    return totals;
}

typedef perron_totals perron_loop(const void *context, uint32_t begin, uint32_t end);

/* Runs `loop` on ranges that cover 0 … count − 1, and adds up their totals. `work` is about the
 * number of items that they touch in all. The ranges do not depend on the team. */
perron_totals perron_team_loop(perron_team *team, uint32_t count, uint64_t work, perron_loop *loop,
                               const void *context);

#endif
