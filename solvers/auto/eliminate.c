/* Gaussian elimination on a small component. Diagonal dominance makes pivoting needless, and the
 * order of the search leaves few links pointing back, so most multipliers are zero. */
#include "solvers/auto/eliminate.h"

#include <string.h>

#include "core/machine.h"

typedef double matrix[AUTO_DENSE_LIMIT][AUTO_DENSE_LIMIT];

enum {
    WIDTH = 4
};

/* Row r of I − αP, on the component's own columns. */
static inline void set_row(const auto_round *round, const uint32_t *members, uint32_t count,
                           uint32_t r, double *row) {
    const perron_links *links = round->plan->links;
    uint32_t i = members[r];
    memset(row, 0, AUTO_DENSE_LIMIT * sizeof *row);
    row[r] = 1;
    for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
        uint32_t j = links->source[k];
        if (auto_is_inner(round->plan, j, i)) {
            uint32_t column = 0;
            for (uint32_t c = 0; c < count; c++) {
                column += members[c] == j ? c : 0;
            }
            row[column] -= round->equation->alpha * perron_link_weight(links, k) * links->share[j];
        }
    }
}

PERRON_WIDE static double eliminate_wide(const auto_round *round, const uint32_t *members,
                                         uint32_t count) {
    matrix a;
    double b[AUTO_DENSE_LIMIT];
    for (uint32_t r = 0; r < count; r++) {
        uint32_t i = members[r];
        bool fed = auto_inner_degree(round->plan, i) != auto_in_degree(round->plan, i);
        b[r] = fed ? auto_inflow(round, i) : perron_at(round->equation->teleport, i);
        set_row(round, members, count, r, a[r]);
    }
    for (uint32_t k = 0; k < count; k++) {
        double inverse = 1 / a[k][k];
        for (uint32_t r = k + 1; r < count; r++) {
            double multiple = a[r][k] * inverse;
            for (uint32_t c = k / WIDTH * WIDTH; c < count; c += WIDTH) {
#pragma omp simd
                for (size_t lane = 0; lane < WIDTH; lane++) {
                    a[r][c + lane] -= multiple * a[k][c + lane];
                }
            }
            b[r] -= multiple * b[k];
        }
    }
    double mass = 0;
    for (uint32_t k = count; k-- > 0;) {
        double y = b[k] / a[k][k];
        for (uint32_t r = 0; r < k; r++) {
            b[r] -= a[r][k] * y;
        }
        mass += auto_settle(round, members[k], y);
    }
    return mass;
}

double auto_eliminate(const auto_round *round, const uint32_t *members, uint32_t count) {
    return eliminate_wide(round, members, count);
}
