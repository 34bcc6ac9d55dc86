/* Growing arrays. perron_allocate, for those of fixed size, is in <perron/method.h>. */
#ifndef PERRON_CORE_MEMORY_H
#define PERRON_CORE_MEMORY_H

#include "perron/method.h"

/* Returns `array`, or its replacement, with room for `needed` items, and updates *capacity.
 * On failure it returns NULL, and `array` is still valid. */
void *perron_grow(void *array, size_t *capacity, size_t needed, size_t size);

#endif
