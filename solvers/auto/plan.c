/* Components on one level do not depend on each other. A level with enough work becomes a stage of
 * parallel tasks; a run of thin levels becomes one task; and a component that is much of its level
 * gets a stage to itself, in which the threads share each sweep. */
#include "solvers/auto/plan.h"

#include <stdlib.h>

#include "core/memory.h"
#include "solvers/auto/order.h"

/* Work is counted in links swept. */
enum {
    NODE_WORK = 4,          /* a node in a sweep */
    DIRECT_WORK = 4,        /* a link or a node that is solved directly */
    TYPICAL_SWEEPS = 25,    /* for a block */
    TASK_WORK = 100 * 1000, /* some tens of microseconds: worth handing to another thread */
    STRIP_WORK = 50 * 1000, /* likewise, for a share of one sweep */
    WAVE_WORK = 60 * 1000,  /* enough to hide the wait at the end of a wave */
    MAX_WAVES = 4,
    WINDOWS_IN_A_WAVE = 4, /* at the least, for each thread */
};

typedef struct planner {
    auto_plan *plan;
    perron_team *team;
    uint64_t threads;
    uint64_t lone_work; /* for an average node that is a component by itself */
    size_t task_room, stage_room, block_room, window_room;
    bool failed;
} planner;

static void end_task(planner *p) {
    auto_plan *plan = p->plan;
    plan->task_start = perron_grow_or_fail(plan->task_start, &p->task_room, plan->task_count + 2UL,
                                           sizeof(uint32_t), &p->failed);
    if (!p->failed && plan->item_count > plan->task_start[plan->task_count]) {
        plan->task_start[++plan->task_count] = plan->item_count;
    }
}

static void end_stage(planner *p) {
    auto_plan *plan = p->plan;
    end_task(p);
    plan->stage_start = perron_grow_or_fail(plan->stage_start, &p->stage_room,
                                            plan->stage_count + 2UL, sizeof(uint32_t), &p->failed);
    if (!p->failed && plan->task_count > plan->stage_start[plan->stage_count]) {
        plan->stage_start[++plan->stage_count] = plan->task_count;
    }
}

/* Between 1 and `most`. */
static uint64_t clamp(uint64_t value, uint64_t most) {
    return value < 1 ? 1 : value < most ? value : most;
}

static uint64_t sweep_work(const auto_block *block) {
    return block->links + (uint64_t)NODE_WORK * block->count;
}

static void add_block(planner *p, const auto_block *block) {
    auto_plan *plan = p->plan;
    plan->blocks = perron_grow_or_fail(plan->blocks, &p->block_room, plan->block_count + 1UL,
                                       sizeof *block, &p->failed);
    if (!p->failed) {
        plan->inner_links += block->links;
        plan->items[plan->item_count++] = AUTO_BLOCK + plan->block_count;
        plan->blocks[plan->block_count++] = *block;
    }
}

static void add_window(planner *p, uint32_t begin, uint32_t end) {
    auto_plan *plan = p->plan;
    plan->windows = perron_grow_or_fail(plan->windows, &p->window_room, plan->window_count + 1UL,
                                        sizeof *plan->windows, &p->failed);
    if (!p->failed) {
        plan->windows[plan->window_count++] = (auto_window){plan->block_count, begin, end};
    }
}

/* Where the window from `begin` ends, if it may take this much work. */
static uint32_t window_end(const auto_plan *plan, const auto_block *block, uint32_t begin,
                           uint64_t most) {
    uint32_t end = begin;
    for (uint64_t work = 0;
         end + AUTO_LANES < block->slots && end - begin < AUTO_WINDOW && work < most;
         end += AUTO_LANES) {
        for (uint32_t lane = 0; lane < AUTO_LANES; lane++) {
            work += NODE_WORK + auto_inner_degree(plan, block->members[end + lane]);
        }
    }
    return end + AUTO_LANES == block->slots && end - begin < AUTO_WINDOW ? block->slots : end;
}

/* Cuts the block into windows, small enough to share evenly among the `threads`, and adds it as the
 * next item. */
static void add_swept_block(planner *p, auto_block block, uint64_t threads) {
    auto_plan *plan = p->plan;
    block.strips = (uint32_t)threads;
    block.waves =
        threads > 1 ? (uint32_t)clamp(sweep_work(&block) / threads / WAVE_WORK, MAX_WAVES) : 1;
    block.slots = (block.count + AUTO_LANES - 1) / AUTO_LANES * AUTO_LANES;
    block.first_slot = plan->slot_count;
    block.first_window = plan->window_count;
    block.first_cut = plan->cut_count;
    uint64_t most =
        threads > 1 ? sweep_work(&block) / (threads * block.waves * WINDOWS_IN_A_WAVE) : UINT64_MAX;
    for (uint32_t begin = 0, end = 0; begin < block.slots; begin = end) {
        end = window_end(plan, &block, begin, most);
        add_window(p, begin, end);
    }
    block.windows = plan->window_count - block.first_window;
    plan->cut_count += block.strips * block.waves + 1;
    plan->slot_count += block.slots;
    plan->swept_links += block.links;
    add_block(p, &block);
}

static uint64_t threads_for(const planner *p, const auto_block *block) {
    return clamp(sweep_work(block) / STRIP_WORK, p->threads);
}

static inline auto_block describe(const auto_plan *plan, uint32_t component) {
    const uint32_t *start = plan->components.start + component;
    auto_block block = {.members = plan->components.order + start[0], .count = start[1] - start[0]};
    for (uint32_t k = 0; k < block.count && block.count > 1; k++) {
        block.links += plan->components.inner[block.members[k]];
    }
    return block;
}

static inline uint64_t solve_work(const planner *p, const auto_block *block) {
    uint64_t n = block->count;
    if (n == 1) {
        return p->lone_work;
    }
    return n <= AUTO_DENSE_LIMIT ? DIRECT_WORK * sweep_work(block) + n * n * n
                                 : TYPICAL_SWEEPS * sweep_work(block);
}

/* Adds the components of one level, reordering the list as it goes. */
static void add_level(planner *p, uint32_t *level, uint32_t count) {
    auto_plan *plan = p->plan;
    const uint32_t *start = plan->components.start + level[0];
    if (count == 1 && start[1] - start[0] == 1) { /* a long chain has millions of these */
        plan->items[plan->item_count++] = plan->components.order[start[0]];
        return;
    }
    uint64_t total = 0;
    for (uint32_t k = 0; k < count; k++) {
        auto_block block = describe(plan, level[k]);
        total += solve_work(p, &block);
    }
    bool wide = p->threads > 1 && total >= 2ULL * TASK_WORK;
    if (wide) {
        end_stage(p);
    }
    uint32_t shared = 0;
    uint64_t work = 0;
    for (uint32_t k = 0; k < count; k++) {
        uint32_t component = level[k];
        auto_block block = describe(plan, component);
        if (block.count == 1) {
            plan->items[plan->item_count++] = *block.members;
        } else if (block.count <= AUTO_DENSE_LIMIT) {
            add_block(p, &block);
        } else if (threads_for(p, &block) > 1 && solve_work(p, &block) * p->threads * 2 > total) {
            level[shared++] = component;
            continue;
        } else {
            add_swept_block(p, block, 1);
        }
        if (wide && (work += solve_work(p, &block)) >= TASK_WORK) {
            end_task(p);
            work = 0;
        }
    }
    if (wide) {
        end_stage(p);
    }
    for (uint32_t k = 0; k < shared; k++) {
        auto_block block = describe(plan, level[k]);
        add_swept_block(p, block, threads_for(p, &block));
        end_stage(p);
    }
}

/* Sorts the components by level, by counting, and adds each level. */
static void add_levels(planner *p) {
    const perron_components *components = &p->plan->components;
    size_t levels = components->levels;
    uint32_t *sorted = perron_allocate(components->count, sizeof *sorted);
    uint32_t *start = perron_allocate_zeroed(levels + 2, sizeof *start);
    p->failed |= !sorted || !start;
    if (sorted && start) {
        for (uint32_t c = 0; c < components->count; c++) {
            start[components->height[c] + 2]++;
        }
        for (size_t level = 2; level < levels + 2; level++) {
            start[level] += start[level - 1];
        }
        for (uint32_t c = 0; c < components->count; c++) {
            sorted[start[components->height[c] + 1]++] = c;
        }
        for (size_t level = 0; level < levels && !p->failed; level++) {
            add_level(p, sorted + start[level], start[level + 1] - start[level]);
        }
    }
    free(sorted);
    free(start);
}

static void add_whole_graph(planner *p) {
    const perron_links links = *p->plan->links;
    uint32_t *order = p->plan->components.order = perron_allocate(links.nodes, sizeof *order);
    auto_block block = {.members = order};
    block.count = order ? auto_list_nodes(&links, p->plan->character, order) : 0;
    for (uint32_t k = 0; k < block.count; k++) {
        block.links += auto_in_degree(p->plan, order[k]);
    }
    p->failed = !order || (p->plan->character.as_found &&
                           !auto_gather_sites(&links, p->team, order, block.count));
    if (block.count > 0 && !p->failed) {
        add_swept_block(p, block, threads_for(p, &block));
    }
}

/* For a graph that is not searched and whose numbers give no order to solve it in. */
static void add_unordered(planner *p) {
    auto_plan *plan = p->plan;
    if (plan->character.looks_acyclic) {
        p->failed = !auto_sort_acyclic(plan->links, plan->items, &plan->item_count);
    }
    if (plan->item_count == 0 && !p->failed) {
        add_whole_graph(p);
    }
}

perron_status auto_plan_make(const perron_setup *setup, auto_character character, bool search,
                             auto_plan *plan, perron_error *error) {
    const perron_links *links = setup->links;
    *plan = (auto_plan){.links = links, .character = character};
    bool in_order = character.flow != AUTO_BOTH_WAYS;
    perron_status status =
        search ? perron_components_find(links, true, &plan->components, error) : PERRON_OK;
    if (status) {
        return status;
    }
    planner p = {plan,
                 setup->team,
                 (uint64_t)setup->settings.threads,
                 DIRECT_WORK * (NODE_WORK + links->count / links->nodes),
                 .task_room = 1,
                 .stage_room = 1};
    plan->items = perron_allocate(
        in_order || character.looks_acyclic ? links->nodes : plan->components.count + 1ULL,
        sizeof(uint32_t));
    plan->task_start = calloc(1, sizeof(uint32_t));
    plan->stage_start = calloc(1, sizeof(uint32_t));
    if (!plan->items || !plan->task_start || !plan->stage_start) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if (search) {
        add_levels(&p);
    } else if (in_order) {
        plan->item_count = auto_list_nodes(links, character, plan->items);
    } else {
        add_unordered(&p);
    }
    end_stage(&p);
    return p.failed ? PERRON_OUT_OF_MEMORY(error) : PERRON_OK;
}

void auto_plan_clear(auto_plan *plan) {
    perron_components_clear(&plan->components);
    free(plan->items);
    free(plan->task_start);
    free(plan->stage_start);
    free(plan->blocks);
    free(plan->windows);
    *plan = (auto_plan){0};
}
