#include "solvers/auto/sweep.h"

#include <math.h>
#include <string.h>

#include "core/machine.h"

/* Two loads fill a pair, on any processor. Gather instructions are slower than that on most. */
typedef double pair __attribute__((vector_size(16)));
typedef double quad __attribute__((vector_size(32)));

enum {
    PAIRS = AUTO_LANES / 2,
    GROUPS_SUMMED_PLAINLY = 32, /* beyond this a row's sum is compensated */
    FETCH_AHEAD = 512,
    FIRST_SHIFT = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 32,
};

/* Sums `groups` groups of entries, lane by lane. */
PERRON_KERNEL void sum_lanes(const uint32_t *entry, const double *weight, size_t groups,
                             const double *z, double sums[AUTO_LANES]) {
    pair sum[PAIRS] = {{0}};
    for (size_t k = 0; k < groups * AUTO_LANES; k += AUTO_LANES) {
        __builtin_prefetch(entry + k + FETCH_AHEAD);
        for (size_t p = 0; p < PAIRS; p++) {
            uint64_t both = 0; /* loads are the limit, so one fetches two entries */
            memcpy(&both, entry + k + 2 * p, sizeof both);
            pair term = {z[(uint32_t)(both >> FIRST_SHIFT)],
                         z[(uint32_t)(both >> (32 - FIRST_SHIFT))]};
            sum[p] += weight ? term * (pair){weight[k + 2 * p], weight[k + 2 * p + 1]} : term;
        }
    }
    for (size_t p = 0; p < PAIRS; p += 2) { /* stored as wide as they will be loaded */
        quad four = __builtin_shufflevector(sum[p], sum[p + 1], 0, 1, 2, 3);
        memcpy(sums + 2 * p, &four, sizeof four);
    }
}

PERRON_KERNEL double sum_along(const uint32_t *entry, const double *weight, size_t groups,
                               const double *z) {
    perron_sum total = {0};
    for (size_t done = 0; done < groups; done += GROUPS_SUMMED_PLAINLY) {
        size_t now = groups - done < GROUPS_SUMMED_PLAINLY ? groups - done : GROUPS_SUMMED_PLAINLY;
        size_t at = done * AUTO_LANES;
        double s[AUTO_LANES];
        sum_lanes(entry + at, weight ? weight + at : NULL, now, z, s);
        perron_sum_add(&total, ((s[0] + s[2]) + (s[4] + s[6])) + ((s[1] + s[3]) + (s[5] + s[7])));
    }
    return perron_sum_value(total);
}

PERRON_KERNEL auto_sweep_totals sweep_slices(const auto_sweep s, const double *weight) {
    double changes[AUTO_LANES] = {0};
    double inflows[AUTO_LANES] = {0};
    size_t at = 0;
    double last = 0;
    for (size_t slot = s.begin; slot < s.end; slot += AUTO_LANES) {
        size_t width = s.width[slot / AUTO_LANES];
        double sums[AUTO_LANES];
        if (width != AUTO_ALONG) {
            sum_lanes(s.entry + at, weight ? weight + at : NULL, width, s.z, sums);
            at += width * AUTO_LANES;
        } else {
            for (size_t lane = 0; lane < AUTO_LANES; lane++) {
                size_t groups = s.entry[at++];
                if (groups != AUTO_SAME_SUM) {
                    last = sum_along(s.entry + at, weight ? weight + at : NULL, groups, s.z);
                    at += groups * AUTO_LANES;
                }
                sums[lane] = last;
            }
        }
#pragma omp simd
        for (size_t lane = 0; lane < AUTO_LANES; lane++) {
            size_t i = slot + lane;
            double inflow = s.beta * s.b[i] + s.alpha * sums[lane];
            double change = inflow - s.z[i] / s.gain[i];
            s.z[i] = s.gain[i] * inflow;
            s.change[i] = (float)change;
            changes[lane] += fabs(change);
            inflows[lane] += inflow;
        }
    }
    auto_sweep_totals totals = {0};
    for (size_t lane = 0; lane < AUTO_LANES; lane++) {
        totals.change += changes[lane];
        totals.inflow += inflows[lane];
    }
    return totals;
}

PERRON_WIDE static auto_sweep_totals sweep_wide(const auto_sweep *sweep) {
    return sweep->weight ? sweep_slices(*sweep, sweep->weight) : sweep_slices(*sweep, NULL);
}

auto_sweep_totals auto_sweep_part(const auto_sweep *sweep) {
    return sweep_wide(sweep);
}
