/* What GMRES and BiCGSTAB share: the system Ay = b, and restarts that are sure to make progress.
 *
 * Plainly, A = I − αP and b = v. With the setting `precondition`, both are multiplied by M⁻¹, where
 * M is the lower triangle of I − αP. A Gauss–Seidel sweep takes y to y + M⁻¹(v − (I − αP)y), so one
 * sweep gives the residual or the product, and preconditioning costs no extra pass. */
#ifndef PERRON_SOLVERS_KRYLOV_H
#define PERRON_SOLVERS_KRYLOV_H

#include "perron/method.h"

typedef struct perron_krylov {
    const perron_setup *setup;
    void *sweeper; /* NULL without preconditioning */
    double *r;     /* b − Ay, which a cycle keeps up to date */
    double *work;  /* the method's own */
    double *best;

    /* For one run. */
    const perron_equation *equation;
    perron_monitor *monitor;
    double unreported; /* passes */
    double idle;       /* passes since `best` last changed */
    bool stopped;
} perron_krylov;

/* For a descriptor. `work` is the number of doubles that the method needs. */
perron_status perron_krylov_new(const perron_setup *setup, size_t work, void **state,
                                perron_error *error);
perron_status perron_krylov_factor(void *state, double alpha, perron_error *error);
void perron_krylov_free(void *state);

/* Improves y, whose residual is not zero, until it breaks down or must restart. */
typedef void perron_cycle(perron_krylov *krylov, double *y);

/* The body of `run`. One iteration of `cycle` takes this many passes. */
void perron_krylov_run(perron_krylov *krylov, perron_cycle *cycle, double passes,
                       const perron_equation *equation, double *y, perron_monitor *monitor);

/* out = Ap. One pass. */
void perron_krylov_apply(perron_krylov *krylov, const double *p, double *out);

/* The estimate for the monitor, from r and from a y of about the right size. */
double perron_krylov_estimate(const perron_krylov *krylov, const double *y);

/* Reports an iteration, and returns whether the cycle may go on. It may not after a stop that was
 * proposed in vain, for r may have drifted from the true residual. */
bool perron_krylov_next(perron_krylov *krylov, const double *y, double estimate);

#endif
