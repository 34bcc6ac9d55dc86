#include "allocator.h"

#include <stdatomic.h>

#include "checks.h"

static atomic_long countdown; /* the allocation that brings this to 0 fails */
static atomic_long blocks_held;

static bool fails_now(void) {
    return --countdown == 0;
}

static void *held(void *block) {
    blocks_held += block != NULL;
    return block;
}

/* The linker gives these their names. */
void *real_malloc(size_t bytes) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t bytes) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t bytes) __asm__("__real_aligned_alloc");
void real_free(void *block) __asm__("__real_free");
void *wrap_malloc(size_t bytes) __asm__("__wrap_malloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrap_realloc(void *block, size_t bytes) __asm__("__wrap_realloc");
void *wrap_aligned_alloc(size_t alignment, size_t bytes) __asm__("__wrap_aligned_alloc");
void wrap_free(void *block) __asm__("__wrap_free");

void *wrap_malloc(size_t bytes) {
    return fails_now() ? NULL : held(real_malloc(bytes));
}

void *wrap_calloc(size_t count, size_t size) {
    return fails_now() ? NULL : held(real_calloc(count, size));
}

void *wrap_realloc(void *block, size_t bytes) {
    if (fails_now()) {
        return NULL;
    }
    return block ? real_realloc(block, bytes) : held(real_realloc(NULL, bytes));
}

void *wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return fails_now() ? NULL : held(real_aligned_alloc(alignment, bytes));
}

void wrap_free(void *block) {
    blocks_held -= block != NULL;
    real_free(block);
}

void fail_each_allocation(whole_job *job, const void *context) {
    for (long turn = 1;; turn++) {
        perron_error error = {""};
        long before = blocks_held;
        countdown = turn;
        perron_status status = job(context, &error);
        bool failed = atomic_exchange(&countdown, 0) <= 0;
        /* Freeing what the C library allocated, as for realpath, makes the count fall. */
        EXPECT(blocks_held <= before, "%ld blocks leaked when allocation %ld failed",
               blocks_held - before, turn);
        if (!failed) {
            EXPECT(status == PERRON_OK, "with all its memory: %s", error.message);
            EXPECT(turn > 1, "the job allocates nothing");
            return;
        }
        EXPECT(status == PERRON_NO_MEMORY, "status %d when allocation %ld failed", status, turn);
        EXPECT_TEXT(error.message, "memory");
    }
}
