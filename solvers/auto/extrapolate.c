#include "solvers/auto/extrapolate.h"

#include <math.h>

#include "core/machine.h"
#include "solvers/auto/plan.h"

typedef double quad __attribute__((vector_size(32)));

enum {
    CHUNK = 256, /* slots whose changes fit the first cache as doubles */
    TALL = 2,    /* a tile of products is taken at once, to share loads */
    WIDE = 4,
};

/* About the squared precision of a float: what the products cannot resolve. */
#define RIDGE 1e-14

typedef union chunk {
    double one[CHUNK];
    quad four[CHUNK / 4];
} chunk;

PERRON_KERNEL void add_tile(const chunk *u, int i, int j, size_t count, auto_gram *gram) {
    quad sum[TALL][WIDE] = {{{0}}};
    for (size_t k = 0; k < count / 4; k++) {
        for (int row = 0; row < TALL; row++) {
            for (int column = 0; column < WIDE; column++) {
                sum[row][column] += u[i + row].four[k] * u[j + column].four[k];
            }
        }
    }
    for (int row = 0; row < TALL; row++) {
        for (int column = 0; column < WIDE; column++) {
            quad s = sum[row][column];
            gram->product[i + row][j + column] += (s[0] + s[2]) + (s[1] + s[3]);
        }
    }
}

PERRON_WIDE static void products_wide(auto_history history, size_t begin, size_t end,
                                      auto_gram *gram) {
    chunk wide[AUTO_MAX_HISTORY];
    for (size_t first = begin; first < end; first += CHUNK) {
        size_t count = end - first < CHUNK ? end - first : CHUNK;
        for (int j = 0; j < history.length; j++) {
            const float *change = history.changes + (size_t)j * history.stride + first;
            for (size_t k = 0; k < count; k += AUTO_LANES) {
                __builtin_prefetch(change + k + CHUNK);
#pragma omp simd
                for (size_t lane = 0; lane < AUTO_LANES; lane++) {
                    wide[j].one[k + lane] = change[k + lane];
                }
            }
        }
        for (int i = 0; i < history.length; i += TALL) {
            for (int j = 0; j <= i; j += WIDE) {
                add_tile(wide, i, j, count, gram);
            }
        }
    }
}

void auto_history_products(auto_history history, size_t begin, size_t end, auto_gram *gram) {
    products_wide(history, begin, end, gram);
}

/* γ is a multiple of G⁻¹·1, found by G = LDLᵀ in place. LAPACK would cost more to load than most
 * runs take. */
bool auto_history_steps(auto_gram *gram, int length, double steps[AUTO_MAX_HISTORY]) {
    double(*g)[AUTO_MAX_HISTORY] = gram->product;
    double gamma[AUTO_MAX_HISTORY] = {0};
    for (int i = 0; i < length; i++) {
        g[i][i] *= 1 + RIDGE;
        gamma[i] = 1;
    }
    for (int k = 0; k < length; k++) {
        if (!(g[k][k] > 0)) {
            return false;
        }
        for (int i = length - 1; i > k; i--) {
            double multiple = g[i][k] / g[k][k];
            for (int j = k + 1; j <= i; j++) {
                g[i][j] -= multiple * g[j][k];
            }
            g[i][k] = multiple;
            gamma[i] -= multiple * gamma[k];
        }
    }
    double total = 0;
    for (int k = length - 1; k >= 0; k--) {
        gamma[k] /= g[k][k];
        for (int i = k + 1; i < length; i++) {
            gamma[k] -= g[i][k] * gamma[i];
        }
        total += gamma[k];
    }
    /* The iterate after sweep j is the last one, less the changes that came later. */
    steps[0] = 0;
    for (int j = 1; j < length; j++) {
        steps[j] = steps[j - 1] - gamma[j - 1] / total;
    }
    return total > 0 && isfinite(steps[length - 1]);
}

PERRON_WIDE static void apply_wide(auto_history history, const double *steps, const double *gain,
                                   double *z, size_t begin, size_t end) {
    for (size_t slot = begin; slot < end; slot += AUTO_LANES) {
        double sum[AUTO_LANES] = {0};
        for (int j = 1; j < history.length; j++) {
            const float *change = history.changes + (size_t)j * history.stride + slot;
#pragma omp simd
            for (size_t lane = 0; lane < AUTO_LANES; lane++) {
                sum[lane] += steps[j] * change[lane];
            }
        }
#pragma omp simd
        for (size_t lane = 0; lane < AUTO_LANES; lane++) {
            z[slot + lane] += gain[slot + lane] * sum[lane];
        }
    }
}

void auto_history_apply(auto_history history, const double *steps, const double *gain, double *z,
                        size_t begin, size_t end) {
    apply_wide(history, steps, gain, z, begin, end);
}
