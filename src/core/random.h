/* Seeded random numbers that are the same on every platform: Steele, Lea and Flood's SplitMix64. */
#ifndef PERRON_CORE_RANDOM_H
#define PERRON_CORE_RANDOM_H

#include <stdint.h>

typedef struct perron_random {
    uint64_t state; /* begins as the seed */
} perron_random;

static inline uint64_t perron_random_bits(perron_random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* Uniform on [0, 1). */
static inline double perron_random_unit(perron_random *random) {
    return (double)(perron_random_bits(random) >> 11) * 0x1p-53;
}

/* Uniform on 0 … limit − 1. */
static inline uint32_t perron_random_below(perron_random *random, uint32_t limit) {
    return (uint32_t)(perron_random_unit(random) * limit);
}

#endif
