#include "solvers/auto/halo.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SAMPLE_STEP = 251,
    TANGLED = 4, /* when one link in this many crosses */
};

typedef struct packing {
    const auto_window *windows; /* the block's */
    uint32_t *entry;
    uint32_t published, slots; /* where that region of z begins, and its length */
    atomic_uint *place;        /* for each slot: whether it is in the halo, and then where */
} packing;

static inline bool crosses(const packing *job, uint32_t entry) {
    return entry - job->published < job->slots;
}

static bool is_tangled(const packing *job, uint32_t windows) {
    uint64_t sampled = 0;
    uint64_t crossing = 0;
    for (uint64_t k = job->windows->first_entry; k < job->windows[windows - 1].end_entry;
         k += SAMPLE_STEP) {
        sampled++;
        crossing += crosses(job, job->entry[k]);
    }
    return crossing * TANGLED > sampled;
}

static void mark_window(void *context, size_t index, int member) {
    (void)member;
    const packing job = *(const packing *)context;
    for (uint64_t k = job.windows[index].first_entry, end = job.windows[index].end_entry; k < end;
         k++) {
        if (crosses(&job, job.entry[k])) {
            atomic_store_explicit(&job.place[job.entry[k] - job.published], 1,
                                  memory_order_relaxed);
        }
    }
}

static void point_window(void *context, size_t index, int member) {
    (void)member;
    const packing job = *(const packing *)context;
    for (uint64_t k = job.windows[index].first_entry, end = job.windows[index].end_entry; k < end;
         k++) {
        if (crosses(&job, job.entry[k])) {
            job.entry[k] = job.published + job.place[job.entry[k] - job.published];
        }
    }
}

static void list_halo(const packing *job, auto_window *windows, uint32_t count, uint32_t *halo) {
    uint32_t length = 0;
    for (auto_window *window = windows; window < windows + count; window++) {
        window->halo_begin = length;
        for (uint32_t slot = window->begin; slot < window->end; slot++) {
            uint32_t wanted = job->place[slot];
            atomic_store_explicit(&job->place[slot], length, memory_order_relaxed);
            halo[length] = slot;
            length += wanted;
        }
        window->halo_end = length;
    }
}

perron_status auto_pack_halos(auto_plan *plan, perron_team *team, auto_slices *slices,
                              perron_error *error) {
    for (uint32_t b = 0; b < plan->block_count && plan->window_count > 0; b++) {
        auto_block *block = &plan->blocks[b];
        auto_window *windows = plan->windows + block->first_window;
        packing job = {windows, slices->entry, block->slots + AUTO_LANES, block->slots};
        block->tangled = block->strips > 1 && is_tangled(&job, block->windows);
        if (block->strips < 2 || block->tangled) {
            continue;
        }
        if (!slices->halo) {
            slices->halo = perron_allocate(plan->slot_count, sizeof *slices->halo);
        }
        job.place = slices->halo ? perron_allocate_zeroed(block->slots, sizeof *job.place) : NULL;
        if (!job.place) {
            return PERRON_OUT_OF_MEMORY(error);
        }
        perron_team_run(team, block->windows, mark_window, &job);
        list_halo(&job, windows, block->windows, slices->halo + block->first_slot);
        perron_team_run(team, block->windows, point_window, &job);
        free(job.place);
    }
    return PERRON_OK;
}
