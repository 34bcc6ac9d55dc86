/* The stationary vector of a Markov chain by state reduction, after Grassmann, Taksar and Heyman.
 *
 * Take a state out, and send what entered it on to where it would have gone. The scores of the
 * others keep their ratios, and its own follows from theirs. Nothing is ever subtracted, so the
 * answer is accurate however weakly the chain hangs together. */
#ifndef PERRON_CORE_REDUCTION_H
#define PERRON_CORE_REDUCTION_H

#include "perron/links.h"

/* Fills x, at some scale, for a chain in which each state reaches all others, or links to state 0.
 * Gives PERRON_TOO_BIG, after a bounded effort, if taking states out makes too many new links. */
perron_status perron_reduce_states(const perron_links *chain, double *x, perron_error *error);

/* Sets escape(j) = 1 − P(j, j), without subtracting. */
void perron_find_escapes(const perron_links *chain, double *escape);

#endif
