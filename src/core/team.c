#include "core/team.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/machine.h"

/* Waking a sleeper takes tens of microseconds, so a thread stays up this long before it sleeps. */
#define PATIENCE_SECONDS 200e-6

enum {
    OPEN = 1 << 16, /* in `door`, above the count of helpers inside */
    HELPER_STACK_BYTES = 1 << 20,
};

typedef struct member {
    perron_team *team;
    pthread_t thread;
    atomic_size_t next; /* the first task of this member's share that nobody has taken */
    size_t end;
    char own_cache_line[96];
} member;

struct perron_team {
    int size;
    int started; /* members that are running, the caller included */
    perron_task *task;
    void *context;
    atomic_uint job; /* counts the calls of perron_team_run */
    atomic_uint door;
    atomic_bool disbanded;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    member members[];
};

typedef bool condition(perron_team *team, unsigned last_job);

static bool job_posted(perron_team *team, unsigned last_job) {
    return team->job != last_job;
}

static bool helpers_out(perron_team *team, unsigned last_job) {
    (void)last_job;
    return team->door == 0;
}

static void wait_until(perron_team *team, condition *holds, unsigned last_job) {
    double deadline = perron_seconds() + PATIENCE_SECONDS;
    while (!holds(team, last_job)) {
        if (perron_seconds() < deadline) {
            sched_yield();
            continue;
        }
        pthread_mutex_lock(&team->lock);
        team->sleepers++;
        while (!holds(team, last_job)) {
            pthread_cond_wait(&team->changed, &team->lock);
        }
        team->sleepers--;
        pthread_mutex_unlock(&team->lock);
    }
}

static void wake_sleepers(perron_team *team) {
    if (team->sleepers) {
        pthread_mutex_lock(&team->lock);
        pthread_mutex_unlock(&team->lock);
        pthread_cond_broadcast(&team->changed);
    }
}

/* Does what is left of this member's share, then of everyone else's. */
static void work(perron_team *team, int self) {
    for (int offset = 0; offset < team->size; offset++) {
        member *owner = &team->members[(self + offset) % team->size];
        for (size_t index = owner->next++; index < owner->end; index = owner->next++) {
            team->task(team->context, index, self);
        }
    }
}

static bool enter(perron_team *team) {
    unsigned door = team->door;
    while (door & OPEN) {
        if (atomic_compare_exchange_weak(&team->door, &door, door + 1)) {
            return true;
        }
    }
    return false;
}

static void *help(void *argument) {
    member *self = argument;
    perron_team *team = self->team;
    for (unsigned job = team->job; !team->disbanded; job = team->job) {
        if (enter(team)) {
            work(team, (int)(self - team->members));
            if (--team->door == 0) {
                wake_sleepers(team);
            }
        }
        wait_until(team, job_posted, job);
    }
    return NULL;
}

/* A helper that cannot start is no error: the others do its share. */
static void start_helpers(perron_team *team) {
    pthread_attr_t attributes;
    if (team->started == team->size || pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, HELPER_STACK_BYTES);
    for (; team->started < team->size; team->started++) {
        member *helper = &team->members[team->started];
        helper->team = team;
        if (pthread_create(&helper->thread, &attributes, help, helper) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
}

perron_status perron_team_new(int threads, perron_team **team, perron_error *error) {
    *team = NULL;
    if (threads < 0 || threads > PERRON_MAX_THREADS) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "threads must be from 1 to %d, not %d",
                           PERRON_MAX_THREADS, threads);
    }
    int size = threads ? threads : perron_cores();
    size = size < PERRON_MAX_THREADS ? size : PERRON_MAX_THREADS;
    perron_team *made = calloc(1, sizeof *made + (size_t)size * sizeof(member));
    if (!made) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    made->size = size;
    made->started = 1;
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->changed, NULL);
    *team = made;
    return PERRON_OK;
}

void perron_team_free(perron_team *team) {
    if (!team) {
        return;
    }
    team->disbanded = true;
    team->job++;
    wake_sleepers(team);
    for (int m = 1; m < team->started; m++) {
        pthread_join(team->members[m].thread, NULL);
    }
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
    free(team);
}

int perron_team_size(const perron_team *team) {
    return team ? team->size : 1;
}

void perron_team_run(perron_team *team, size_t count, perron_task *task, void *context) {
    size_t size = (size_t)perron_team_size(team);
    if (count < 2 || size < 2) {
        for (size_t index = 0; index < count; index++) {
            task(context, index, 0);
        }
        return;
    }
    team->task = task;
    team->context = context;
    for (size_t m = 0; m < size; m++) {
        team->members[m].next = (count * m + size - 1) / size;
        team->members[m].end = (count * (m + 1) + size - 1) / size;
    }
    team->door = OPEN;
    team->job++;
    start_helpers(team);
    wake_sleepers(team);
    work(team, 0);
    if (atomic_fetch_sub(&team->door, OPEN) != OPEN) {
        wait_until(team, helpers_out, 0);
    }
}

enum {
    MAX_RANGES = 64,
    RANGE_WORK = 1 << 14,
};

typedef struct loop_job {
    perron_loop *loop;
    const void *context;
    uint64_t count, ranges;
    perron_totals *totals;
} loop_job;

static void run_range(void *context, size_t index, int member_index) {
    (void)member_index;
    const loop_job *job = context;
    job->totals[index] = job->loop(job->context, (uint32_t)(job->count * index / job->ranges),
                                   (uint32_t)(job->count * (index + 1) / job->ranges));
}

perron_totals perron_team_loop(perron_team *team, uint32_t count, uint64_t work, perron_loop *loop,
                               const void *context) {
    uint64_t ranges = work / RANGE_WORK < MAX_RANGES ? work / RANGE_WORK : MAX_RANGES;
    if (ranges < 4) {
        return loop(context, 0, count);
    }
    perron_totals parts[MAX_RANGES];
    perron_team_run(team, ranges, run_range, &(loop_job){loop, context, count, ranges, parts});
    perron_running_totals totals = {0};
    for (uint64_t r = 0; r < ranges; r++) {
        perron_totals_add(&totals, parts[r]);
    }
    return perron_totals_value(&totals);
}
