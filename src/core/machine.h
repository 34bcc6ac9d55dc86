/* What the library asks of the machine: its clock, cores, memory and vector instructions. */
#ifndef PERRON_CORE_MACHINE_H
#define PERRON_CORE_MACHINE_H

/* Seconds since some fixed moment. */
double perron_seconds(void);

/* Cores that this process may run on. */
int perron_cores(void);

/* Bytes that this process may use: the least of the RAM and its own and its container's limits. */
double perron_memory_limit(void);

enum {
    PERRON_CACHE_LINE = 64,
    PERRON_CACHED_BYTES = 8 << 20, /* about what one job can keep in the last cache */
};

/* Compiles a static function for wide vectors too, and picks one when the program loads. The build
 * forbids fused multiply-adds, so every version gives the same bits. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__SANITIZE_THREAD__)
#define PERRON_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define PERRON_WIDE
#endif

/* Subnormal numbers are many times slower on x86. Between these two calls, a result that would be
 * one is zero there, on the calling thread. */
#ifdef __SSE2__
static inline unsigned perron_flush_subnormals(void) {
    unsigned mode = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(mode | 0x8000);
    return mode;
}
static inline void perron_restore_subnormals(unsigned mode) {
    __builtin_ia32_ldmxcsr(mode);
}
#else
static inline unsigned perron_flush_subnormals(void) {
    return 0;
}
static inline void perron_restore_subnormals(unsigned mode) {
    (void)mode;
}
#endif

/* For a kernel whose constant arguments choose a variant. */
#define PERRON_KERNEL static inline __attribute__((always_inline))

#endif
