#include "solvers/auto/halo.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SAMPLE_STEP = 251,
    TANGLED = 4, /* when one link in this many crosses */
};

typedef struct packing {
    const auto_part *parts; /* the block's */
    uint32_t *entry;
    uint32_t published, slots; /* where that region of z begins, and its length */
    atomic_uint *place;        /* for each slot: whether it is in the halo, and then where */
} packing;

static inline bool crosses(const packing *job, uint32_t entry) {
    return entry - job->published < job->slots;
}

static bool is_tangled(const packing *job, uint32_t parts) {
    uint64_t sampled = 0;
    uint64_t crossing = 0;
    for (uint64_t k = job->parts->first_entry; k < job->parts[parts - 1].end_entry;
         k += SAMPLE_STEP) {
        sampled++;
        crossing += crosses(job, job->entry[k]);
    }
    return crossing * TANGLED > sampled;
}

static void mark_part(void *context, size_t index, int member) {
    (void)member;
    const packing job = *(const packing *)context;
    for (uint64_t k = job.parts[index].first_entry, end = job.parts[index].end_entry; k < end;
         k++) {
        if (crosses(&job, job.entry[k])) {
            atomic_store_explicit(&job.place[job.entry[k] - job.published], 1,
                                  memory_order_relaxed);
        }
    }
}

static void point_part(void *context, size_t index, int member) {
    (void)member;
    const packing job = *(const packing *)context;
    for (uint64_t k = job.parts[index].first_entry, end = job.parts[index].end_entry; k < end;
         k++) {
        if (crosses(&job, job.entry[k])) {
            job.entry[k] = job.published + job.place[job.entry[k] - job.published];
        }
    }
}

static void list_halo(const packing *job, auto_part *parts, uint32_t count, uint32_t *halo) {
    uint32_t length = 0;
    for (auto_part *part = parts; part < parts + count; part++) {
        part->halo_begin = length;
        for (uint32_t slot = part->begin; slot < part->end; slot++) {
            uint32_t wanted = job->place[slot];
            atomic_store_explicit(&job->place[slot], length, memory_order_relaxed);
            halo[length] = slot;
            length += wanted;
        }
        part->halo_end = length;
    }
}

perron_status auto_pack_halos(auto_plan *plan, perron_team *team, auto_slices *slices,
                              perron_error *error) {
    for (uint32_t b = 0; b < plan->block_count && plan->part_count > 0; b++) {
        auto_block *block = &plan->blocks[b];
        auto_part *parts = plan->parts + block->first_part;
        packing job = {parts, slices->entry, block->slots + AUTO_LANES, block->slots};
        block->tangled = block->strips > 1 && is_tangled(&job, block->parts);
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
        perron_team_run(team, block->parts, mark_part, &job);
        list_halo(&job, parts, block->parts, slices->halo + block->first_slot);
        perron_team_run(team, block->parts, point_part, &job);
        free(job.place);
    }
    return PERRON_OK;
}
