/* Growing arrays. perron_allocate, for those of fixed size, is in <perron/method.h>. */
#ifndef PERRON_CORE_MEMORY_H
#define PERRON_CORE_MEMORY_H

#include "perron/method.h"

/* Returns `array`, or its replacement, with room for `needed` items, and updates *capacity.
 * On failure it returns NULL, and `array` is still valid. */
void *perron_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* The same for work that checks once, at its end: on failure it sets *failed, and returns `array`.
 */
static inline void *perron_grow_or_fail(void *array, size_t *capacity, size_t needed, size_t size,
                                        bool *failed) {
    void *grown = array && needed <= *capacity ? array : perron_grow(array, capacity, needed, size);
    *failed |= !grown;
    return grown ? grown : array;
}

#endif
