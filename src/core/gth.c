#include "core/gth.h"

#include <stdlib.h>

#include "perron/method.h"

/* Entry i·n + j is the rate from j to i. Digits and powers lie apart, so that rows whose powers are
 * all 0, as nearly all are, can be added as plain doubles. */
typedef struct matrix {
    size_t n;
    double *digits;
    int32_t *power;
    bool *vast; /* for each row: some power may not be 0 */
} matrix;

static perron_vast entry(const matrix *a, size_t i, size_t j) {
    return perron_vast_of(a->digits[i * a->n + j], a->power[i * a->n + j]);
}

static void set_entry(const matrix *a, size_t i, size_t j, perron_vast value) {
    a->digits[i * a->n + j] = value.digits;
    a->power[i * a->n + j] = value.digits > 0 ? value.power : 0;
    a->vast[i] |= a->power[i * a->n + j] != 0;
}

/* Row i gains `onward` times what enters state k from the states before it. */
static void pass_on(const matrix *a, size_t k, size_t i, perron_vast onward) {
    if (a->vast[i] || a->vast[k] || onward.power != 0) {
        for (size_t j = 0; j < k; j++) {
            perron_vast detour = perron_vast_times(onward, entry(a, k, j));
            set_entry(a, i, j, perron_vast_plus(entry(a, i, j), detour));
        }
        return;
    }
    double *to = a->digits + i * a->n;
    const double *from = a->digits + k * a->n;
    for (size_t j = 0; j < k; j++) {
        to[j] += onward.digits * from[j];
    }
}

/* Takes out state k, the last that is left, and keeps its rate of leaving on the diagonal. */
static void take_out(const matrix *a, size_t k) {
    perron_vast_sum sum = {0};
    for (size_t i = 0; i < k; i++) {
        perron_vast_add(&sum, entry(a, i, k));
        set_entry(a, k, i, entry(a, k, i)); /* plain sums may have left the digits' range */
    }
    perron_vast leaving = perron_vast_total(sum);
    for (size_t i = 0; i < k; i++) {
        if (entry(a, i, k).digits > 0) {
            pass_on(a, k, i, perron_vast_over(entry(a, i, k), leaving));
        }
    }
    set_entry(a, k, k, leaving);
}

static void solve(const matrix *a, const perron_rates *chain) {
    for (size_t i = 0; i < a->n; i++) {
        for (uint64_t k = chain->start[i]; k < chain->start[i + 1]; k++) {
            set_entry(a, i, chain->source[k], chain->rate[k]);
        }
    }
    for (size_t k = a->n; k > 1; k--) {
        take_out(a, k - 1);
    }
    chain->z[0] = (perron_vast){1};
    for (size_t k = 1; k < a->n; k++) {
        perron_vast_sum entering = {0};
        for (size_t j = 0; j < k; j++) {
            perron_vast_add(&entering, perron_vast_times(entry(a, k, j), chain->z[j]));
        }
        chain->z[k] = perron_vast_over(perron_vast_total(entering), entry(a, k, k));
    }
}

perron_status perron_gth(const perron_rates *chain, perron_error *error) {
    size_t n = chain->states;
    const matrix a = {n, perron_allocate_zeroed(n * n, sizeof *a.digits),
                      perron_allocate_zeroed(n * n, sizeof *a.power),
                      perron_allocate_zeroed(n, sizeof *a.vast)};
    bool room = a.digits && a.power && a.vast;
    if (room) {
        solve(&a, chain);
    }
    free(a.digits);
    free(a.power);
    free(a.vast);
    return room ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}
