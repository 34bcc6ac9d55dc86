/* A second dangling vector, for methods that solve (I − αP)y = v.
 *
 * Let x_v and x_u be PageRank with all jumps along v, and along u. The answer for both is the
 * rank-one correction x = (1 − θ)x_v + θx_u, with θ = α·dᵀx_v ÷ (α·dᵀx_v + 1 − α). Its residual is
 * the same mixture of theirs, so no accuracy is lost. */
#ifndef PERRON_CORE_DANGLING_H
#define PERRON_CORE_DANGLING_H

#include "perron/method.h"

/* α·dᵀx + 1 − α: the part of x, with sum 1, that jumps in a step. y is x divided by this. */
double perron_jump_rate(const perron_equation *equation, const double *x);

/* Turns x_v into x, in place. */
void perron_mix_dangling(const perron_equation *equation, const double *x_u, double *x);

/* Turns a guess at x into one at x_v, in place. */
void perron_unmix_dangling(const perron_equation *equation, const double *x_u, double *x);

#endif
