#include "solvers/fractions.h"

#include <float.h>
#include <math.h>

#define MAX_DENOMINATOR 1e6

/* How far merging weights or scaling a vector may have moved a number, in relative terms. */
#define SLACK (2 * DBL_EPSILON)

/* The first convergent of x's continued fraction that is within `slack` of it, if that is simple.
 */
static bool as_simple_fraction(double x, double slack, double *p, double *q) {
    double p_before = 1;
    double q_before = 0;
    *p = floor(x);
    *q = 1;
    for (double rest = x - *p; *q <= MAX_DENOMINATOR && *p <= 0x1p53;) {
        if (fabs(*p / *q - x) <= slack * x) {
            return true;
        }
        double term = floor(1 / rest);
        rest = 1 / rest - term;
        double p_next = term * *p + p_before;
        double q_next = term * *q + q_before;
        p_before = *p;
        q_before = *q;
        *p = p_next;
        *q = q_next;
    }
    return false;
}

/* A decimal of up to 15 digits that reads as x. */
static bool as_decimal(double x, double *p, double *q) {
    *q = 1;
    for (int places = 0; places <= 18 && (*p = round(x * *q)) < 1e15; places++) {
        if (*p / *q == x) {
            return true;
        }
        *q *= 10;
    }
    return false;
}

/* Just what the double holds. */
static void set_binary(const flint_api *flint, fmpq_t out, double x) {
    int exponent = 0;
    flint->fmpq_set_si(out, (slong)ldexp(frexp(x, &exponent), DBL_MANT_DIG), 1);
    exponent -= DBL_MANT_DIG;
    if (exponent < 0) {
        flint->fmpq_div_2exp(out, out, (ulong)-exponent);
    } else {
        flint->fmpq_mul_2exp(out, out, (ulong)exponent);
    }
}

static void set_fraction(const flint_api *flint, fmpq_t out, double x, double slack) {
    double p = 0;
    double q = 1;
    if (as_simple_fraction(x, slack, &p, &q) || as_decimal(x, &p, &q)) {
        flint->fmpq_set_si(out, (slong)p, (ulong)q);
    } else {
        set_binary(flint, out, x);
    }
}

void perron_fraction_set(const perron_fractions *f, fmpq_t out, double value) {
    set_fraction(f->flint, out, value, 0);
}

/* FLINT rounds towards zero, so add what that leaves over. */
double perron_fraction_value(const perron_fractions *f, const fmpq_t fraction) {
    double truncated = f->flint->fmpq_get_d(fraction);
    fmpq_t rest;
    f->flint->fmpq_init(rest);
    set_binary(f->flint, rest, truncated);
    f->flint->fmpq_sub(rest, fraction, rest);
    double nearest = truncated + f->flint->fmpq_get_d(rest);
    f->flint->fmpq_clear(rest);
    return nearest;
}

void perron_fractions_normalise(const perron_fractions *f, fmpq_mat_t vector) {
    fmpq_t total;
    f->flint->fmpq_init(total);
    for (slong i = 0; i < f->n; i++) {
        f->flint->fmpq_add(total, total, perron_entry(vector, i, 0));
    }
    for (slong i = 0; i < f->n && !fmpq_is_zero(total); i++) {
        f->flint->fmpq_div(perron_entry(vector, i, 0), perron_entry(vector, i, 0), total);
    }
    f->flint->fmpq_clear(total);
}

void perron_fractions_vector(const perron_fractions *f, perron_distribution vector,
                             fmpq_mat_t out) {
    for (slong i = 0; i < f->n; i++) {
        set_fraction(f->flint, perron_entry(out, i, 0), perron_at(vector, (uint32_t)i), SLACK);
    }
    perron_fractions_normalise(f, out);
}

void perron_fractions_init(perron_fractions *f, const flint_api *flint,
                           const perron_equation *equation) {
    const perron_links *links = equation->links;
    f->flint = flint;
    f->n = links->nodes;
    flint->fmpq_init(f->alpha);
    flint->fmpq_mat_init(f->weights, f->n, f->n);
    flint->fmpq_mat_init(f->out_weight, f->n, 1);
    flint->fmpq_mat_init(f->teleport, f->n, 1);
    flint->fmpq_mat_init(f->dangling, f->n, 1);
    perron_fraction_set(f, f->alpha, equation->alpha);
    perron_fractions_vector(f, equation->teleport, f->teleport);
    perron_fractions_vector(f, equation->dangling, f->dangling);
    for (slong i = 0; i < f->n; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            fmpq *weight = perron_entry(f->weights, i, links->source[k]);
            fmpq *total = perron_entry(f->out_weight, links->source[k], 0);
            set_fraction(flint, weight, perron_link_weight(links, k), SLACK);
            flint->fmpq_add(total, total, weight);
        }
    }
}

void perron_fractions_clear(perron_fractions *f) {
    f->flint->fmpq_clear(f->alpha);
    f->flint->fmpq_mat_clear(f->weights);
    f->flint->fmpq_mat_clear(f->out_weight);
    f->flint->fmpq_mat_clear(f->teleport);
    f->flint->fmpq_mat_clear(f->dangling);
    f->flint->flint_cleanup();
}

static bool dangles(const perron_fractions *f, slong j) {
    return fmpq_is_zero(perron_entry(f->out_weight, j, 0));
}

void perron_fraction_of_p(const perron_fractions *f, slong i, slong j, fmpq_t out) {
    f->flint->fmpq_set(out, perron_entry(f->weights, i, j));
    if (!dangles(f, j)) {
        f->flint->fmpq_div(out, out, perron_entry(f->out_weight, j, 0));
    }
}

void perron_fraction_of_filled_p(const perron_fractions *f, slong i, slong j, fmpq_t out) {
    if (dangles(f, j)) {
        f->flint->fmpq_set(out, perron_entry(f->dangling, i, 0));
    } else {
        perron_fraction_of_p(f, i, j, out);
    }
}

void perron_fraction_of_g(const perron_fractions *f, slong i, slong j, fmpq_t out) {
    const fmpq *v = perron_entry(f->teleport, i, 0);
    perron_fraction_of_filled_p(f, i, j, out);
    f->flint->fmpq_sub(out, out, v);
    f->flint->fmpq_mul(out, out, f->alpha);
    f->flint->fmpq_add(out, out, v);
}

/* Multiplies by node j's out-weight, unless that is 0. */
static void times_out_weight(const perron_fractions *f, slong j, fmpq_t value) {
    if (!dangles(f, j)) {
        f->flint->fmpq_mul(value, value, perron_entry(f->out_weight, j, 0));
    }
}

/* Gx = x and Σx = 1 come to (I − G + v·1ᵀ)x = v, which is regular just when the answer is unique.
 * Its columns are multiplied by their out-weights, or each row would have all their denominators.
 */
bool perron_fractions_solve(const perron_fractions *f, fmpq_mat_t x) {
    const flint_api *flint = f->flint;
    fmpq_mat_t system;
    fmpq_t g;
    flint->fmpq_mat_init(system, f->n, f->n);
    flint->fmpq_init(g);
    for (slong i = 0; i < f->n; i++) {
        for (slong j = 0; j < f->n; j++) {
            fmpq *entry = perron_entry(system, i, j);
            perron_fraction_of_g(f, i, j, g);
            flint->fmpq_set_si(entry, i == j, 1);
            flint->fmpq_sub(entry, entry, g);
            flint->fmpq_add(entry, entry, perron_entry(f->teleport, i, 0));
            times_out_weight(f, j, entry);
        }
    }
    bool unique = flint->fmpq_mat_solve(x, system, f->teleport);
    for (slong j = 0; j < f->n; j++) {
        times_out_weight(f, j, perron_entry(x, j, 0));
    }
    flint->fmpq_clear(g);
    flint->fmpq_mat_clear(system);
    return unique;
}
