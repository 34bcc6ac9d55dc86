/* Numbers that are not negative, with a double's digits but no practical limit on their range.
 * The chance of crossing a long chain against its drift can be 10⁻¹⁰⁰⁰⁰⁰, and still decide which
 * end holds the score. */
#ifndef PERRON_CORE_VAST_H
#define PERRON_CORE_VAST_H

#include "perron/links.h"

#define PERRON_VAST_BASE 0x1p512

/* digits · BASE^power, where digits is 0, or from 2⁻²⁵⁶ up to 2²⁵⁶. */
typedef struct perron_vast {
    double digits;
    int32_t power;
} perron_vast;

/* `digits` may be any finite number that is not negative. */
static inline perron_vast perron_vast_of(double digits, int32_t power) {
    for (; digits >= 0x1p256; power++) {
        digits /= PERRON_VAST_BASE;
    }
    for (; digits < 0x1p-256 && digits > 0; power--) {
        digits *= PERRON_VAST_BASE;
    }
    return (perron_vast){digits, power};
}

/* a ÷ BASE^power, for a power no less than a's own. What is far too small gives 0. */
static inline double perron_vast_digits_at(perron_vast a, int32_t power) {
    return a.power == power ? a.digits : a.power == power - 1 ? a.digits / PERRON_VAST_BASE : 0;
}

static inline bool perron_vast_less(perron_vast a, perron_vast b) {
    return a.power == b.power || a.digits == 0 || b.digits == 0 ? a.digits < b.digits
                                                                : a.power < b.power;
}

static inline perron_vast perron_vast_times(perron_vast a, perron_vast b) {
    return perron_vast_of(a.digits * b.digits, a.power + b.power);
}

static inline perron_vast perron_vast_over(perron_vast a, perron_vast b) {
    return perron_vast_of(a.digits / b.digits, a.power - b.power);
}

/* The nearest double, which may be 0 or infinite. */
static inline double perron_vast_value(perron_vast a) {
    for (int step = 0; step < 3 && a.power != 0; step++) {
        a.digits *= a.power > 0 ? PERRON_VAST_BASE : 1 / PERRON_VAST_BASE;
        a.power += a.power > 0 ? -1 : 1;
    }
    return a.digits;
}

/* A compensated sum. It starts zeroed. */
typedef struct perron_vast_sum {
    perron_sum digits;
    int32_t power;
} perron_vast_sum;

static inline void perron_vast_add(perron_vast_sum *sum, perron_vast term) {
    if (term.power != sum->power && term.digits > 0 &&
        (term.power > sum->power || sum->digits.high == 0)) {
        perron_vast so_far = {perron_sum_value(sum->digits), sum->power};
        *sum = (perron_vast_sum){{perron_vast_digits_at(so_far, term.power)}, term.power};
    }
    perron_sum_add(&sum->digits, perron_vast_digits_at(term, sum->power));
}

static inline perron_vast perron_vast_total(perron_vast_sum sum) {
    return perron_vast_of(perron_sum_value(sum.digits), sum.power);
}

static inline perron_vast perron_vast_plus(perron_vast a, perron_vast b) {
    int32_t power = perron_vast_less(a, b) ? b.power : a.power;
    return perron_vast_of(perron_vast_digits_at(a, power) + perron_vast_digits_at(b, power), power);
}

#endif
