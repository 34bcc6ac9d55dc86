#include "solvers/auto/sweep.h"

#include <math.h>
#include <string.h>

#include "core/machine.h"

/* Plain loads fill these, on any processor. Gather instructions are slower than that on most. */
typedef double two_doubles __attribute__((vector_size(16)));
typedef double four_doubles __attribute__((vector_size(32), aligned(8), may_alias));
typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef float eight_floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t eight_ints __attribute__((vector_size(32)));

/* A number for each row of a slice. A sweep uses the member of its own precision. */
typedef struct lanes {
    four_doubles full[2];
    eight_floats light;
} lanes;

enum {
    GROUPS_SUMMED_PLAINLY = 32, /* beyond this a row's sum is compensated */
    FETCH_AHEAD = 512,
    FIRST_SHIFT = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 32,
};

#define JOIN(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)
#define TOTAL(s) ((((s)[0] + (s)[4]) + ((s)[2] + (s)[6])) + (((s)[1] + (s)[5]) + ((s)[3] + (s)[7])))

typedef struct entries {
    const uint32_t *entry;
    const double *weight;      /* for a full sweep, or NULL */
    const float *light_weight; /* for a light one, or NULL */
} entries;

PERRON_KERNEL entries after(entries e, size_t count) {
    return (entries){e.entry + count, e.weight ? e.weight + count : NULL,
                     e.light_weight ? e.light_weight + count : NULL};
}

/* Loads are the limit, so one fetches two entries. */
PERRON_KERNEL uint32_t entry_at(entries e, size_t k) {
    uint64_t both = 0;
    memcpy(&both, e.entry + k / 2 * 2, sizeof both);
    return (uint32_t)(both >> (k % 2 ? 32 - FIRST_SHIFT : FIRST_SHIFT));
}

PERRON_KERNEL two_doubles full_terms(entries e, size_t k, const double *z) {
    two_doubles terms = {z[entry_at(e, k)], z[entry_at(e, k + 1)]};
    return e.weight ? terms * (two_doubles){e.weight[k], e.weight[k + 1]} : terms;
}

PERRON_KERNEL four_floats light_terms(entries e, size_t k, const float *step) {
    four_floats terms = {step[entry_at(e, k)], step[entry_at(e, k + 1)], step[entry_at(e, k + 2)],
                         step[entry_at(e, k + 3)]};
    if (e.light_weight) {
        terms *= *(const four_floats *)(e.light_weight + k);
    }
    return terms;
}

/* Sums `groups` groups of entries, lane by lane. */
PERRON_KERNEL lanes sum_across(const auto_sweep *s, entries e, size_t groups) {
    two_doubles full[4] = {{0}};
    four_floats light[2] = {{0}};
    for (; groups > 0; groups--, e = after(e, AUTO_LANES)) {
        __builtin_prefetch(e.entry + FETCH_AHEAD);
        for (size_t k = 0; k < AUTO_LANES && s->looks_ahead; k++) {
            uint32_t later = entry_at(e, AUTO_LOOK_AHEAD + k);
            __builtin_prefetch(s->light ? (void *)(s->of.step + later) : s->of.z + later);
        }
        for (size_t p = 0; p < 2 && s->light; p++) {
            light[p] += light_terms(e, 4 * p, s->of.step);
        }
        for (size_t p = 0; p < 4 && !s->light; p++) {
            full[p] += full_terms(e, 2 * p, s->of.z);
        }
    }
    return (lanes){{__builtin_shufflevector(full[0], full[1], 0, 1, 2, 3),
                    __builtin_shufflevector(full[2], full[3], 0, 1, 2, 3)},
                   JOIN(light[0], light[1])};
}

/* Sums a run, and moves on past it. */
PERRON_KERNEL double sum_along(const auto_sweep *s, entries *run) {
    size_t groups = *run->entry;
    entries e = after(*run, 1);
    *run = after(e, groups * AUTO_LANES);
    perron_sum total = {0};
    for (size_t done = 0; done < groups; done += GROUPS_SUMMED_PLAINLY) {
        size_t now = groups - done < GROUPS_SUMMED_PLAINLY ? groups - done : GROUPS_SUMMED_PLAINLY;
        lanes sums = sum_across(s, after(e, done * AUTO_LANES), now);
        if (s->light) {
            total.high += TOTAL(sums.light);
        } else {
            four_doubles four = sums.full[0] + sums.full[1];
            perron_sum_add(&total, (four[0] + four[2]) + (four[1] + four[3]));
        }
    }
    return s->light ? total.high : perron_sum_value(total);
}

/* Sums the rows of a slice, and moves on past it. `last` is the last common sum. */
PERRON_KERNEL lanes sum_slice(const auto_sweep *s, entries *e, size_t width, double *last) {
    if (width != AUTO_ALONG) {
        entries slice = *e;
        *e = after(slice, width * AUTO_LANES);
        return sum_across(s, slice, width);
    }
    double r[AUTO_LANES];
    for (size_t lane = 0; lane < AUTO_LANES; lane++) {
        if (*e->entry == AUTO_SAME_SUM) {
            *e = after(*e, 1);
        } else {
            *last = sum_along(s, e);
        }
        r[lane] = *last + sum_along(s, e);
    }
    four_doubles first = {r[0], r[1], r[2], r[3]};
    four_doubles second = {r[4], r[5], r[6], r[7]};
    return (lanes){{first, second},
                   JOIN(__builtin_convertvector(first, four_floats),
                        __builtin_convertvector(second, four_floats))};
}

/* Updates four values of z. Returns the changes, and adds the inflows to a total. */
PERRON_KERNEL four_floats update_values(const auto_sweep *s, size_t slot, const four_doubles *sums,
                                        four_doubles *inflows) {
    four_doubles *z = (four_doubles *)(s->of.z + slot);
    four_doubles gain = *(const four_doubles *)(s->of.gain + slot);
    four_doubles inflow = s->beta * *(const four_doubles *)(s->of.b + slot) + s->alpha * *sums;
    four_doubles change = inflow - *z / gain;
    *z = gain * inflow;
    *inflows += inflow;
    return __builtin_convertvector(change, four_floats);
}

typedef struct lane_totals {
    eight_floats change, growth, leaking;
    four_doubles inflow;
} lane_totals;

PERRON_KERNEL void update(const auto_sweep *s, size_t slot, const lanes *sums,
                          lane_totals *totals) {
    eight_floats change = sums->light;
    if (!s->light) {
        four_floats first = update_values(s, slot, &sums->full[0], &totals->inflow);
        change = JOIN(first, update_values(s, slot + 4, &sums->full[1], &totals->inflow));
    }
    if (s->of.light_b) {
        if (s->light) {
            change += (float)s->beta * *(const eight_floats *)(s->of.light_b + slot);
        }
        totals->leaking += change * *(const eight_floats *)(s->of.light_leak + slot);
    }
    *(eight_floats *)(s->of.step + slot) =
        change * *(const eight_floats *)(s->of.light_gain + slot);
    *(eight_floats *)(s->change + slot) = change;
    totals->change += (eight_floats)((eight_ints)change & INT32_MAX);
    totals->growth += change;
}

PERRON_KERNEL auto_sweep_totals sweep_slices(auto_sweep s, bool light, entries e) {
    s.light = light;
    lane_totals all = {0};
    double last = 0;
    for (size_t slot = s.begin; slot < s.end; slot += AUTO_LANES) {
        lanes sums = sum_slice(&s, &e, s.width[slot / AUTO_LANES], &last);
        update(&s, slot, &sums, &all);
    }
    double inflow = (all.inflow[0] + all.inflow[2]) + (all.inflow[1] + all.inflow[3]);
    return (auto_sweep_totals){TOTAL(all.change), light ? TOTAL(all.growth) : inflow,
                               TOTAL(all.leaking)};
}

PERRON_WIDE static auto_sweep_totals sweep_wide(const auto_sweep *s) {
    if (s->light) {
        return s->light_weight ? sweep_slices(*s, true, (entries){s->entry, NULL, s->light_weight})
                               : sweep_slices(*s, true, (entries){s->entry});
    }
    return s->weight ? sweep_slices(*s, false, (entries){s->entry, s->weight})
                     : sweep_slices(*s, false, (entries){s->entry});
}

auto_sweep_totals auto_sweep_window(const auto_sweep *sweep) {
    unsigned mode = perron_flush_subnormals();
    auto_sweep_totals totals = sweep_wide(sweep);
    perron_restore_subnormals(mode);
    return totals;
}
