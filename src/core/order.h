/* Comparisons for qsort, which put numbers in increasing order. */
#ifndef PERRON_CORE_ORDER_H
#define PERRON_CORE_ORDER_H

#include <stdint.h>

/* −1, 0 or 1, as a is less than, equal to or greater than b. */
#define PERRON_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline int perron_by_uint32(const void *left, const void *right) {
    return PERRON_ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static inline int perron_by_uint64(const void *left, const void *right) {
    return PERRON_ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

static inline int perron_by_double(const void *left, const void *right) {
    return PERRON_ORDER(*(const double *)left, *(const double *)right);
}

#endif
