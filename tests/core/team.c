/* The threads. */
#include "core/team.h"

#include <stdatomic.h>
#include <unistd.h>

#include "tests/conformance/checks.h"

enum {
    TASKS = 40,
    MEMBERS = 5
};

typedef struct tally {
    int runs[TASKS]; /* plain, so that the thread sanitizer checks the team's own ordering */
    atomic_int busy[MEMBERS];
    atomic_bool clash;
} tally;

static void count_a_run(void *context, size_t index, int member) {
    tally *t = context;
    if (t->busy[member]++) {
        t->clash = true;
    }
    if (index == 7 && t->runs[index] % 100 == 0) {
        usleep(1000); /* long enough that the others go to sleep */
    }
    t->runs[index]++;
    t->busy[member]--;
}

static void each_task_runs_once(void **state) {
    (void)state;
    for (int size = 1; size <= MEMBERS; size++) {
        perron_team *team = NULL;
        assert_int_equal(perron_team_new(size, &team, NULL), PERRON_OK);
        assert_int_equal(perron_team_size(team), size);
        tally t = {0};
        int wanted[TASKS] = {0};
        for (size_t job = 0; job < 1000; job++) {
            size_t count = job % (TASKS + 1);
            perron_team_run(team, count, count_a_run, &t);
            for (size_t k = 0; k < count; k++) {
                wanted[k]++;
            }
            assert_memory_equal(t.runs, wanted, sizeof wanted);
        }
        assert_false(t.clash);
        perron_team_free(team);
    }
}

static perron_totals harmonic(const void *context, uint32_t begin, uint32_t end) {
    (void)context;
    perron_totals totals = {0};
    for (uint32_t i = begin; i < end; i++) {
        totals.sum[0] += 1 / (i + 1.0);
        totals.sum[1] += i;
    }
    return totals;
}

static void totals_do_not_depend_on_the_team(void **state) {
    (void)state;
    const uint32_t counts[] = {0, 1, 5, 70001, 300000};
    perron_team *team = NULL;
    assert_int_equal(perron_team_new(3, &team, NULL), PERRON_OK);
    for (size_t k = 0; k < COUNT(counts); k++) {
        perron_totals alone = perron_team_loop(NULL, counts[k], 1U << 30, harmonic, NULL);
        perron_totals shared = perron_team_loop(team, counts[k], 1U << 30, harmonic, NULL);
        EXPECT_NEAR(shared.sum[0], alone.sum[0], 0);
        EXPECT_NEAR(shared.sum[1], counts[k] * (counts[k] - 1.0) / 2, 0);
    }
    perron_team_free(team);
}

static void bad_sizes_are_refused(void **state) {
    (void)state;
    perron_team *team = NULL;
    assert_int_equal(perron_team_new(-1, &team, NULL), PERRON_BAD_INPUT);
    assert_int_equal(perron_team_new(PERRON_MAX_THREADS + 1, &team, NULL), PERRON_BAD_INPUT);
    assert_null(team);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once),
        cmocka_unit_test(totals_do_not_depend_on_the_team),
        cmocka_unit_test(bad_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
