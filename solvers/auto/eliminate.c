/* Gaussian elimination on a small component. Diagonal dominance makes pivoting needless. */
#include "solvers/auto/eliminate.h"

#include <string.h>

#include "core/machine.h"

/* Row r of I − αP, on the component's own columns. `node` is its members, padded to `size`. */
PERRON_KERNEL void set_row(const auto_round *round, const uint32_t *node, uint32_t size, uint32_t r,
                           double *row) {
    const perron_links links = *round->plan->links;
    double alpha = round->equation->alpha;
    uint32_t i = node[r];
    memset(row, 0, size * sizeof *row);
    row[r] = 1;
    for (uint64_t k = links.start[i], left = auto_inner_degree(round->plan, i); left > 0; k++) {
        uint32_t j = links.source[k];
        uint32_t column = 0; /* from 1 */
#pragma omp simd reduction(| : column)
        for (uint32_t c = 0; c < size; c++) {
            column |= node[c] == j ? c + 1 : 0;
        }
        if (column) {
            row[column - 1] -= alpha * perron_link_weight(&links, k) * links.share[j];
            left--;
        }
    }
}

/* Rows have a constant `size`, at least the count, so that each operation on one is a few vector
 * instructions and no loop. Replaces b with the solution. */
PERRON_KERNEL void solve(const auto_round *round, const uint32_t *members, uint32_t count,
                         uint32_t size, double *b) {
    double a[AUTO_DENSE_LIMIT][AUTO_DENSE_LIMIT];
    uint32_t node[AUTO_DENSE_LIMIT];
    for (uint32_t c = 0; c < size; c++) {
        node[c] = c < count ? members[c] : UINT32_MAX;
    }
    for (uint32_t r = 0; r < count; r++) {
        set_row(round, node, size, r, a[r]);
    }
    for (uint32_t k = 0; k < count; k++) {
        double inverse = 1 / a[k][k];
        for (uint32_t r = k + 1; r < count; r++) {
            double multiple = a[r][k] * inverse;
#pragma omp simd
            for (uint32_t c = 0; c < size; c++) {
                a[r][c] -= multiple * a[k][c];
            }
            b[r] -= multiple * b[k];
        }
    }
    for (uint32_t k = count; k-- > 0;) {
        b[k] /= a[k][k];
        for (uint32_t r = 0; r < k; r++) {
            b[r] -= a[r][k] * b[k];
        }
    }
}

PERRON_WIDE static void solve_wide(const auto_round *round, const uint32_t *members, uint32_t count,
                                   double *b) {
    if (count <= AUTO_DENSE_LIMIT / 4) {
        solve(round, members, count, AUTO_DENSE_LIMIT / 4, b);
    } else if (count <= AUTO_DENSE_LIMIT / 2) {
        solve(round, members, count, AUTO_DENSE_LIMIT / 2, b);
    } else {
        solve(round, members, count, AUTO_DENSE_LIMIT, b);
    }
}

double auto_eliminate(const auto_round *round, const uint32_t *members, uint32_t count) {
    double b[AUTO_DENSE_LIMIT];
    double entering = 0;
    for (uint32_t r = 0; r < count; r++) {
        uint32_t i = members[r];
        bool fed = auto_inner_degree(round->plan, i) != auto_in_degree(round->plan, i);
        entering += b[r] = fed ? auto_inflow(round, i) : perron_at(round->equation->teleport, i);
    }
    if (entering > 0) {
        solve_wide(round, members, count, b);
    }
    double mass = 0;
    for (uint32_t r = 0; r < count; r++) {
        mass += auto_settle(round, members[r], b[r]);
    }
    return mass;
}
