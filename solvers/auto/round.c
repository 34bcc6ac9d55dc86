#include "solvers/auto/round.h"

#include <math.h>
#include <stdlib.h>

#include "core/machine.h"
#include "core/operator.h"
#include "solvers/auto/block.h"
#include "solvers/auto/eliminate.h"

perron_status auto_room_new(const auto_plan *plan, int threads, auto_room *room,
                            perron_error *error) {
    *room = (auto_room){.threads = threads};
    size_t largest = 0;
    for (uint32_t b = 0; b < plan->block_count; b++) {
        size_t bytes = plan->blocks[b].windows ? auto_block_bytes(&plan->blocks[b]) : 0;
        largest = bytes > largest ? bytes : largest;
        if (plan->blocks[b].strips == 1 && plan->task_count > 1 && bytes > room->helper_bytes) {
            room->helper_bytes = bytes;
        }
    }
    room->workspace = perron_allocate(largest + (size_t)(threads - 1) * room->helper_bytes, 1);
    room->tallies = perron_allocate(plan->task_count, sizeof *room->tallies);
    return room->workspace && room->tallies ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

void auto_room_clear(auto_room *room) {
    free(room->workspace);
    free(room->tallies);
    *room = (auto_room){0};
}

static void add_tally(auto_tally *total, auto_tally more) {
    total->mass += more.mass;
    total->links += more.links;
}

typedef struct stage {
    const auto_round *round;
    const auto_room *room;
    uint32_t first_task;
} stage;

enum {
    AHEAD = 8,
    STRETCH = 64,
};

/* Asks early for what the lone nodes among the next items will read. A search or a sort leaves them
 * all over memory. */
PERRON_KERNEL void fetch_scattered(const auto_round *round, const uint32_t *items) {
    const perron_links *links = round->plan->links;
    const uint32_t *inner = round->plan->components.inner;
    uint32_t soon = items[AHEAD];
    uint32_t later = items[2 * (size_t)AHEAD];
    uint32_t last = items[3 * (size_t)AHEAD];
    if ((soon | later | last) < AUTO_BLOCK) {
        __builtin_prefetch(links->start + last);
        __builtin_prefetch(links->source + links->start[later]);
        __builtin_prefetch(links->share + later);
        __builtin_prefetch(inner ? inner + later : NULL);
        __builtin_prefetch(round->y + later);
        __builtin_prefetch(round->z + later);
        perron_fetch_sources(links, round->z, sizeof *round->z, soon, soon + 1);
    }
}

PERRON_KERNEL void fetch_ahead(const auto_round *round, uint32_t k, uint32_t end) {
    const uint32_t *items = round->plan->items + k;
    if (round->plan->character.flow == AUTO_BOTH_WAYS) {
        if (k + 3 * AHEAD < end) {
            fetch_scattered(round, items);
        }
    } else if (k % STRETCH == 0 && k + STRETCH < end) {
        uint32_t low = auto_lesser(items[0], items[STRETCH]);
        uint32_t high = items[0] + items[STRETCH] - low;
        perron_fetch_sources(round->plan->links, round->z, sizeof *round->z, low, high + 1);
    }
}

static void run_task(void *context, size_t index, int member) {
    const stage *s = context;
    const auto_round round = *s->round;
    const auto_plan *plan = round.plan;
    size_t place = (size_t)(member ? member : s->room->threads) - 1;
    char *workspace = s->room->workspace + place * s->room->helper_bytes;
    size_t task = s->first_task + index;
    auto_tally tally = {0};
    uint32_t end = plan->task_start[task + 1];
    for (uint32_t k = plan->task_start[task]; k < end; k++) {
        uint32_t item = plan->items[k];
        if (item < AUTO_BLOCK) {
            fetch_ahead(&round, k, end);
            tally.mass += auto_solve_node(&round, item);
            continue;
        }
        const auto_block *block = &plan->blocks[item - AUTO_BLOCK];
        if (block->windows) {
            add_tally(&tally, auto_solve_block(&round, block, workspace));
        } else {
            tally.mass += auto_eliminate(&round, block->members, block->count);
        }
    }
    s->room->tallies[task] = tally;
}

static perron_totals solve_dangling(const void *context, uint32_t begin, uint32_t end) {
    const auto_round round = *(const auto_round *)context;
    const perron_equation equation = *round.equation;
    const double *share = round.plan->links->share;
    for (uint32_t i = begin; i < end;) {
        uint32_t rows[PERRON_ROW_BATCH] = {0};
        double sums[PERRON_ROW_BATCH] = {0};
        uint32_t count = 0;
        bool reached = perron_reaches(equation.reach, i);
        for (uint32_t last = auto_lesser(i + PERRON_ROW_BATCH, end); i < last; i++) {
            rows[count] = i;
            count += share[i] == 0;
        }
        if (reached && count > 0) {
            perron_sum_rows(equation.links, round.z, rows, count, sums);
        }
        for (uint32_t r = 0; r < count; r++) {
            round.y[rows[r]] = perron_at(equation.teleport, rows[r]) + equation.alpha * sums[r];
        }
    }
    return (perron_totals){0};
}

double auto_run_round(auto_round round, const auto_room *room) {
    const auto_plan *plan = round.plan;
    const perron_links *links = plan->links;
    perron_team *team = round.equation->team;
    perron_multiply(round.equation, 0, NULL, round.z);
    if (round.equation->reach) {
        round.equation->reach->live = (perron_regions){{0}};
    }
    auto_tally total = {0};
    for (uint32_t s = 0; s < plan->stage_count; s++) {
        uint32_t first = plan->stage_start[s];
        uint32_t end = plan->stage_start[s + 1];
        round.mass = 1 + round.equation->alpha * total.mass;
        perron_team_run(team, end - first, run_task, &(stage){&round, room, first});
        for (uint32_t task = first; task < end; task++) {
            add_tally(&total, room->tallies[task]);
        }
    }
    perron_over_rows(round.equation, solve_dangling, &round);
    return 1 + total.links / fmax(1, (double)links->count);
}
