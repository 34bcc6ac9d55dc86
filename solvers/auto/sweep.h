/* The kernel: one Gauss–Seidel sweep over a run of slices. */
#ifndef PERRON_AUTO_SWEEP_H
#define PERRON_AUTO_SWEEP_H

#include "solvers/auto/slices.h"

/* The unknown is z = y · share, so that the inner loop only adds. For each slot,
 *
 *     inflow = β·b + α·Σ weight·z,   change = inflow − z ÷ gain,   z ← gain · inflow,
 *
 * where gain = share ÷ (1 − αP(i, i)). The change is the residual that the sweep met. */
typedef struct auto_sweep {
    double alpha, beta;
    const double *b, *gain;
    double *z;
    float *change;
    const uint8_t *width;  /* from the block's first slice */
    const uint32_t *entry; /* from the part's first entry */
    const double *weight;  /* likewise, or NULL */
    uint32_t begin, end;   /* the part's slots */
} auto_sweep;

typedef struct auto_sweep_totals {
    double change; /* Σ|change| */
    double inflow; /* Σ inflow, which is Σy but for self-loops */
} auto_sweep_totals;

auto_sweep_totals auto_sweep_part(const auto_sweep *sweep);

#endif
