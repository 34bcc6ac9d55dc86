#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/machine.h"

enum {
    PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    WORTH_A_HUGE_PAGE = HUGE_PAGE / 8, /* which is then cleared sooner than small ones fault */
};

/* Faulting in a large array 4 KiB at a time costs more than a pass over it, and reading it at
 * random misses the TLB. */
static void prefer_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (block && bytes >= HUGE_PAGE) {
        size_t offset = (uintptr_t)block % PAGE;
        (void)madvise((char *)block - offset, bytes + offset, MADV_HUGEPAGE);
    }
#endif
}

static bool too_large(size_t count, size_t size) {
    return size && count > (PTRDIFF_MAX - HUGE_PAGE) / size;
}

void *perron_allocate(size_t count, size_t size) {
    if (too_large(count, size)) {
        return NULL;
    }
    size_t bytes = count * size;
    if (bytes < PAGE) {
        return malloc(bytes ? bytes : 1);
    }
    size_t alignment = bytes >= WORTH_A_HUGE_PAGE ? HUGE_PAGE : PERRON_CACHE_LINE;
    bytes = (bytes + alignment - 1) / alignment * alignment;
    void *block = aligned_alloc(alignment, bytes);
    prefer_huge_pages(block, bytes);
    return block;
}

void *perron_allocate_zeroed(size_t count, size_t size) {
    if (too_large(count, size)) {
        return NULL;
    }
    size_t bytes = count * size;
    if (bytes >= WORTH_A_HUGE_PAGE &&
        bytes < 8 * (size_t)HUGE_PAGE) { /* where alignment matters most */
        void *aligned = perron_allocate(count, size);
        return aligned ? memset(aligned, 0, bytes) : NULL;
    }
    void *block = calloc(bytes ? bytes : 1, 1);
    prefer_huge_pages(block, bytes);
    return block;
}

void *perron_grow(void *array, size_t *capacity, size_t needed, size_t size) {
    if (array && needed <= *capacity) {
        return array;
    }
    size_t room = *capacity + *capacity / 2 + 16;
    room = room > needed ? room : needed;
    void *grown = size == 0 || too_large(room, size) ? NULL : realloc(array, room * size);
    if (grown) {
        *capacity = room;
        prefer_huge_pages(grown, room * size);
    }
    return grown;
}
