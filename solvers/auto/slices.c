#include "solvers/auto/slices.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "solvers/auto/pieces.h"
#include "solvers/auto/write.h"

/* Fewer links than this are laid out sooner than a thread wakes. */
#define WORTH_THREADS 50000

typedef struct layout {
    auto_plan *plan;
    auto_slices *slices;
    uint32_t *slot;        /* for each node */
    auto_commons *commons; /* for each window, if families are sought */
    atomic_bool failed;
} layout;

static void arrange_window(void *context, size_t index, int member) {
    (void)member;
    layout *job = context;
    if (!auto_arrange_window(job->plan, &job->plan->windows[index], job->slices, job->slot,
                             job->commons ? &job->commons[index] : NULL)) {
        job->failed = true;
    }
}

static void write_window(void *context, size_t index, int member) {
    (void)member;
    const layout *job = context;
    auto_write_window(job->plan, &job->plan->windows[index], job->slices, job->slot,
                      job->commons ? &job->commons[index] : NULL);
}

/* False if memory runs out. */
static bool lay_out(layout *job, perron_team *team) {
    auto_plan *plan = job->plan;
    auto_slices *slices = job->slices;
    perron_team_run(team, plan->window_count, arrange_window, job);
    uint64_t entries = 0;
    for (auto_window *w = plan->windows; w < plan->windows + plan->window_count; w++) {
        w->first_entry = entries;
        w->end_entry = entries += w->end_entry;
    }
    slices->entry = perron_allocate(entries + AUTO_LOOK_AHEAD, sizeof(uint32_t));
    if (plan->links->weight) {
        slices->weight = perron_allocate(entries, sizeof(double));
        slices->light_weight = perron_allocate(entries, sizeof(float));
        job->failed |= !slices->weight || !slices->light_weight;
    }
    if (job->failed || !slices->entry) {
        return false;
    }
    memset(slices->entry + entries, 0, AUTO_LOOK_AHEAD * sizeof *slices->entry);
    for (auto_block *block = plan->blocks; block < plan->blocks + plan->block_count; block++) {
        if (block->windows) {
            auto_cut_block(plan, block, slices, job->slot);
        }
    }
    perron_team_run(team, plan->window_count, write_window, job);
    return true;
}

perron_status auto_slices_build(auto_plan *plan, perron_team *team, auto_slices *slices,
                                perron_error *error) {
    *slices = (auto_slices){0};
    if (plan->window_count == 0) {
        return PERRON_OK;
    }
    bool seek_families = !plan->character.mixes_fast && !plan->links->weight;
    layout job = {plan, slices};
    /* A link of weight 0 may come from a dangling node, which has no slot. Any will do for it. */
    job.slot = plan->links->weight ? perron_allocate_zeroed(plan->links->nodes, sizeof *job.slot)
                                   : perron_allocate(plan->links->nodes, sizeof *job.slot);
    job.commons = seek_families ? calloc(plan->window_count, sizeof *job.commons) : NULL;
    slices->node = perron_allocate(plan->slot_count, sizeof(uint32_t));
    slices->flags = perron_allocate(plan->slot_count, 1);
    slices->width = perron_allocate(plan->slot_count / AUTO_LANES, 1);
    slices->cuts = perron_allocate(plan->cut_count, sizeof(uint32_t));
    bool done = job.slot && (job.commons || !seek_families) && slices->node && slices->flags &&
                slices->width && slices->cuts &&
                lay_out(&job, plan->swept_links + plan->slot_count > WORTH_THREADS ? team : NULL);
    for (uint32_t w = 0; job.commons && w < plan->window_count; w++) {
        free(job.commons[w].list);
    }
    free(job.commons);
    free(job.slot);
    return done ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

void auto_slices_clear(auto_slices *slices) {
    free(slices->node);
    free(slices->flags);
    free(slices->width);
    free(slices->entry);
    free(slices->weight);
    free(slices->light_weight);
    free(slices->cuts);
    free(slices->halo);
    *slices = (auto_slices){0};
}
