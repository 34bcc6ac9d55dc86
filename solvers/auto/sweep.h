/* The kernel: one Gauss–Seidel sweep over a window. */
#ifndef PERRON_AUTO_SWEEP_H
#define PERRON_AUTO_SWEEP_H

#include "solvers/auto/slices.h"

/* The unknown is z = y · share, so that the inner loop only adds. A full sweep does, for each slot,
 *
 *     inflow = β·b + α·Σ weight·z,   change = inflow − z ÷ gain,   z ← gain · inflow,
 *
 * where gain = share ÷ (1 − αP(i, i)). The change is the residual that the sweep met. The sweep is
 * linear, so each change after that follows from those before it alone:
 *
 *     change = Δβ·b + Σ weight·step,   step ← α · gain · change.
 *
 * That is a light sweep. It subtracts nothing, so floats will do, and they take half the cache. It
 * leaves z behind, to catch up from the changes later. */
typedef struct auto_vectors {
    double *b, *gain, *z;
    float *light_gain, *step;
    float *light_b, *light_leak; /* NULL unless the block is balanced; see block.c */
} auto_vectors;

typedef struct auto_sweep {
    bool light;
    bool looks_ahead;   /* asks early for each value, which pays if they outgrow the cache */
    double alpha, beta; /* in a light sweep, Δβ */
    auto_vectors of;
    float *change;
    const uint8_t *width;  /* from the block's first slice */
    const uint32_t *entry; /* from the window's first entry */
    const double *weight;  /* likewise, or NULL */
    const float *light_weight;
    uint32_t begin, end; /* the window's slots */
} auto_sweep;

typedef struct auto_sweep_totals {
    double change;  /* Σ|change| */
    double inflow;  /* Σ inflow, which is Σy but for self-loops; from a light sweep, its growth */
    double leaking; /* Σ light_leak · change */
} auto_sweep_totals;

auto_sweep_totals auto_sweep_window(const auto_sweep *sweep);

#endif
