#include "solvers/auto/extrapolate.h"

#include <math.h>

#include "core/machine.h"
#include "solvers/auto/plan.h"

enum {
    CHUNK = 256, /* slots whose changes fit the first cache as doubles */
    TILE = 4,    /* products taken together, to share their loads */
    WIDTH = 4,
};

/* About the squared precision of a float: what the products cannot resolve. */
#define RIDGE 1e-14

PERRON_KERNEL void add_tile(const double *u, double (*others)[CHUNK], size_t count, double *out) {
    double sum[TILE][2 * WIDTH] = {{0}};
    for (size_t k = 0; k < count; k += 2 * (size_t)WIDTH) {
        for (size_t t = 0; t < TILE; t++) {
#pragma omp simd
            for (size_t lane = 0; lane < 2 * (size_t)WIDTH; lane++) {
                sum[t][lane] += u[k + lane] * others[t][k + lane];
            }
        }
    }
    for (size_t t = 0; t < TILE; t++) {
        const double *s = sum[t];
        out[t] += ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
    }
}

PERRON_WIDE static void products_wide(auto_history history, size_t begin, size_t end,
                                      auto_gram *gram) {
    double wide[AUTO_MAX_HISTORY][CHUNK];
    for (size_t first = begin; first < end; first += CHUNK) {
        size_t count = end - first < CHUNK ? end - first : CHUNK;
        for (int j = 0; j < history.length; j++) {
            const float *change = history.changes + (size_t)j * history.stride + first;
            for (size_t k = 0; k < count; k++) {
                wide[j][k] = change[k];
            }
        }
        for (int i = 0; i < history.length; i++) {
            for (int j = 0; j <= i; j += TILE) {
                add_tile(wide[i], &wide[j], count, &gram->product[i][j]);
            }
        }
    }
}

void auto_history_products(auto_history history, size_t begin, size_t end, auto_gram *gram) {
    *gram = (auto_gram){0};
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
