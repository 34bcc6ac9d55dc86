/* All that a PageRank method needs: its descriptor, the equation's operators, and the monitor
 * that decides when it stops. solvers/power.c is the shortest example. */
#ifndef PERRON_METHOD_H
#define PERRON_METHOD_H

#include "perron/links.h"
#include "perron/solve.h"

PERRON_BEGIN_DECLS

typedef struct perron_team perron_team; /* the solver's threads */
typedef struct perron_monitor perron_monitor;

/* What a method is given when it is set up. It outlives the method's state. */
typedef struct perron_setup {
    const perron_method *method;
    const perron_links *links;
    perron_settings settings;
    perron_team *team;
} perron_setup;

/* A vector with sum 1, which is not stored if it is uniform. */
typedef struct perron_distribution {
    const double *values;
    double uniform;
} perron_distribution;

static inline double perron_at(perron_distribution vector, size_t i) {
    return vector.values ? vector.values[i] : vector.uniform;
}

typedef struct perron_equation {
    const perron_links *links;
    double alpha;
    perron_distribution teleport; /* v */
    perron_distribution dangling; /* u */
    perron_team *team;
    double *scratch; /* a vector that the operators and the monitor overwrite */
    const struct perron_row_order *row_order; /* speeds the operators up; may be NULL */
    struct perron_reach *reach;               /* the operators' own, or NULL */
} perron_equation;

enum {
    /* Solves (I − αP)y = v. The core scales y to sum 1, and deals with u ≠ v. */
    PERRON_LINEAR_SYSTEM = 1 << 0,
    /* Needs a link back, of equal weight, for every link. */
    PERRON_SYMMETRIC_ONLY = 1 << 1,
    /* Has no textbook iterates, so nothing to show step by step at α = 1. */
    PERRON_NO_ITERATES = 1 << 2,
    /* Samples, so its bound is honest but seldom small. Comparisons leave it out unless asked. */
    PERRON_RANDOM = 1 << 3,
    /* Reads the setting of that name. A user who gives one to another method is told. */
    PERRON_USES_RELAXATION = 1 << 4,
    PERRON_USES_SUBSPACE = 1 << 5,
    PERRON_USES_PRECONDITION = 1 << 6, /* and then the relaxation too */
    /* Its set-up is cheap and shares nothing, so perron_solve_many may make one for each thread,
     * with no team. */
    PERRON_SIDE_BY_SIDE = 1 << 7,
};

struct perron_method {
    const char *name;
    const char *summary;
    unsigned traits;

    /* Once for a graph: ordering, symbolic factorisation, workspace. What it leaves in *state
     * goes to `destroy`, even after a failure. Optional. */
    perron_status (*analyse)(const perron_setup *setup, void **state, perron_error *error);

    /* Whenever α changes. Optional. */
    perron_status (*factor)(void *state, double alpha, perron_error *error);

    /* Improves x, which holds the start, until perron_monitor_next returns false. A method that
     * can do no more may return sooner, with its best in x. */
    perron_status (*run)(void *state, const perron_equation *equation, double *x,
                         perron_monitor *monitor, perron_error *error);

    /* Not called on a NULL state. Optional. */
    void (*destroy)(void *state);
};

/* out = Gx, where G = α(P + u·dᵀ) + (1 − α)v·1ᵀ. Returns ‖out − x‖₁. One pass. */
double perron_apply_google(const perron_equation *equation, const double *x, double *out);

/* out = (I − αP)y. One pass. */
void perron_apply_system(const perron_equation *equation, const double *y, double *out);

/* Reports one iteration, and returns whether to go on. `x` is the new iterate, at any positive
 * scale, and `passes` is the work that it took. `residual` estimates ‖Gx − x‖₁ for x scaled to
 * sum 1. It only proposes a stop, which the bound then decides; 0 always proposes one. */
bool perron_monitor_next(perron_monitor *monitor, const double *x, double residual, double passes);

/* Whether perron_monitor_next, given these numbers, will read x. If not, a method whose iterate
 * is costly to form may pass NULL. */
bool perron_monitor_needs_iterate(perron_monitor *monitor, double residual, double passes);

/* Ends the run, and returns true, if x is good enough already. Otherwise nothing changes. */
bool perron_monitor_try(perron_monitor *monitor, const double *x);

/* For methods that do much between two iterations: the residual to aim for, the passes that they
 * may still spend, and whether time is up or the caller has cancelled. Any thread may ask. */
double perron_monitor_target(const perron_monitor *monitor);
double perron_monitor_passes_left(const perron_monitor *monitor);
bool perron_monitor_interrupted(perron_monitor *monitor);

/* Books time that a method spent in `run` on set-up that it had put off. */
void perron_monitor_count_setup(perron_monitor *monitor, double seconds);

/* Room for count × size bytes, or NULL; release it with free. Large blocks use huge pages. */
void *perron_allocate(size_t count, size_t size);
void *perron_allocate_zeroed(size_t count, size_t size);

/* Operations on vectors with an entry for each node, on the solver's threads. */
double perron_dot(const perron_equation *equation, const double *x, const double *y);
double perron_total(const perron_equation *equation, const double *x); /* Σx */
double perron_norm1(const perron_equation *equation, const double *x);

/* out = a·x + b·y. `out` may be x or y. A NULL x stands for all ones. */
void perron_combine(const perron_equation *equation, double a, const double *x, double b,
                    const double *y, double *out);

/* out = a·x. `out` may be x. */
void perron_multiply(const perron_equation *equation, double a, const double *x, double *out);

/* out = v. */
void perron_copy_teleport(const perron_equation *equation, double *out);

PERRON_END_DECLS
#endif
