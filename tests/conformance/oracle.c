#include "oracle.h"

#include <math.h>
#include <stdlib.h>

#include "checks.h"

typedef struct arc {
    uint32_t from, to;
    long double chance;
} arc;

typedef struct chain {
    uint32_t n;
    size_t count;
    arc *arcs;
    long double alpha;
    long double *out_weight, *v, *u;
} chain;

static int by_ends(const void *left, const void *right) {
    const arc *a = left;
    const arc *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static void list_arcs(const specimen *s, chain *c) {
    bool weighted = s->weighted && !s->options.ignore_weights;
    c->arcs = room_for(2 * s->count, sizeof(arc));
    for (size_t k = 0; k < s->count; k++) {
        arc forward = {s->source[k], s->target[k], weighted ? s->weight[k] : 1};
        arc backward = {forward.to, forward.from, forward.chance};
        bool loop = forward.from == forward.to;
        if (!loop || !s->options.drop_self_loops) {
            c->arcs[c->count++] = s->options.transpose ? backward : forward;
        }
        if (!loop && s->options.undirected) {
            c->arcs[c->count++] = s->options.transpose ? forward : backward;
        }
    }
    qsort(c->arcs, c->count, sizeof(arc), by_ends);
    for (size_t k = 1; k < c->count && !weighted && !s->options.count_duplicates; k++) {
        c->arcs[k].chance = by_ends(&c->arcs[k - 1], &c->arcs[k]) != 0;
    }
}

static long double *distribution(const double *weights, const perron_problem *listed, uint32_t n) {
    long double *p = room_for(n, sizeof *p);
    size_t list_length = listed ? listed->from_count : 0;
    for (size_t k = 0; k < list_length; k++) {
        p[listed->from[k]] = 1;
    }
    long double total = 0;
    for (uint32_t i = 0; i < n; i++) {
        p[i] = weights ? weights[i] : list_length ? p[i] : 1;
        total += p[i];
    }
    for (uint32_t i = 0; i < n; i++) {
        p[i] /= total;
    }
    return p;
}

static void pose(chain *c, const perron_problem *problem) {
    free(c->v);
    free(c->u);
    c->alpha = problem->alpha;
    c->v = distribution(problem->teleport, problem, c->n);
    c->u = problem->dangling || problem->dangling_uniform
               ? distribution(problem->dangling, NULL, c->n)
               : distribution(problem->teleport, problem, c->n);
}

static chain chain_of(const specimen *s) {
    chain c = {.n = s->nodes, .out_weight = room_for(s->nodes, sizeof(long double))};
    pose(&c, &s->problem);
    list_arcs(s, &c);
    for (size_t k = 0; k < c.count; k++) {
        c.out_weight[c.arcs[k].from] += c.arcs[k].chance;
    }
    for (size_t k = 0; k < c.count; k++) {
        c.arcs[k].chance /= c.arcs[k].chance > 0 ? c.out_weight[c.arcs[k].from] : 1;
    }
    return c;
}

static void chain_clear(chain *c) {
    free(c->arcs);
    free(c->out_weight);
    free(c->v);
    free(c->u);
}

/* next = α(Px + u·dᵀx) + (1 − α)v, by pushing along each arc. Returns ‖next − x‖₁. */
static long double step(const chain *c, const long double *x, long double *next) {
    long double stuck = 0;
    for (uint32_t i = 0; i < c->n; i++) {
        stuck += c->out_weight[i] == 0 ? x[i] : 0;
        next[i] = 0;
    }
    for (size_t k = 0; k < c->count; k++) {
        next[c->arcs[k].to] += c->arcs[k].chance * x[c->arcs[k].from];
    }
    long double change = 0;
    for (uint32_t i = 0; i < c->n; i++) {
        next[i] = c->alpha * (next[i] + stuck * c->u[i]) + (1 - c->alpha) * c->v[i];
        change += fabsl(next[i] - x[i]);
    }
    return change;
}

/* Gauss–Jordan with row swaps on n rows of n + 1 entries. */
static void reduce(long double *a, size_t n) {
    size_t width = n + 1;
    for (size_t j = 0; j < n; j++) {
        size_t pivot = j;
        for (size_t i = j; i < n; i++) {
            pivot = fabsl(a[i * width + j]) > fabsl(a[pivot * width + j]) ? i : pivot;
        }
        long double size = a[pivot * width + j];
        for (size_t k = j; k < width; k++) {
            long double scaled = a[pivot * width + k] / size;
            a[pivot * width + k] = a[j * width + k];
            a[j * width + k] = scaled;
        }
        for (size_t i = 0; i < n; i++) {
            long double factor = i == j ? 0 : a[i * width + j];
            for (size_t k = j; factor != 0 && k < width; k++) {
                a[i * width + k] -= factor * a[j * width + k];
            }
        }
    }
}

/* The equation itself, with Σx = 1 in place of its last row, which the others imply. */
static void eliminate(const chain *c, long double *x) {
    size_t n = c->n;
    long double *a = room_for(n * (n + 1), sizeof *a);
    for (size_t k = 0; k < c->count; k++) {
        a[c->arcs[k].to * (n + 1) + c->arcs[k].from] -= c->alpha * c->arcs[k].chance;
    }
    for (size_t i = 0; i < n; i++) {
        long double *row = a + i * (n + 1);
        for (size_t j = 0; j < n; j++) {
            row[j] += (i == j) - (c->out_weight[j] == 0 ? c->alpha * c->u[i] : 0);
            row[j] = i == n - 1 ? 1 : row[j];
        }
        row[n] = i == n - 1 ? 1 : (1 - c->alpha) * c->v[i];
    }
    reduce(a, n);
    for (size_t i = 0; i < n; i++) {
        x[i] = a[i * (n + 1) + n];
    }
    free(a);
}

long double *oracle_scores(const specimen *s) {
    chain c = chain_of(s);
    long double *x = room_for(c.n, sizeof *x);
    eliminate(&c, x);
    chain_clear(&c);
    return x;
}

oracle *oracle_new(const specimen *s) {
    oracle *made = room_for(1, sizeof *made);
    *made = chain_of(s);
    return made;
}

void oracle_free(oracle *o) {
    chain_clear(o);
    free(o);
}

double oracle_residual_in(oracle *o, const perron_problem *problem, const double *x) {
    pose(o, problem);
    long double *wide = room_for(2 * (size_t)o->n, sizeof *wide);
    for (uint32_t i = 0; i < o->n; i++) {
        wide[i] = x[i];
    }
    long double residual = step(o, wide, wide + o->n);
    free(wide);
    return (double)residual;
}

double oracle_residual(const specimen *s, const double *x) {
    oracle *o = oracle_new(s);
    double residual = oracle_residual_in(o, &s->problem, x);
    oracle_free(o);
    return residual;
}

double oracle_distance(const double *x, const long double *truth, uint32_t nodes) {
    long double distance = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        distance += fabsl(x[i] - truth[i]);
    }
    return (double)distance;
}
