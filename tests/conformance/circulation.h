/* Directed chains of any size whose answer at α = 1 is known. Their links are a sum of cycles, so
 * as much flows into each node as out of it, and its score is in proportion to that flow. */
#ifndef PERRON_TESTS_CIRCULATION_H
#define PERRON_TESTS_CIRCULATION_H

#include "specimen.h"

/* Sends `flow` round a cycle of `length` nodes that are drawn from `size` after `first`. */
void circulate(specimen *s, perron_random *random, uint32_t first, uint32_t size, uint32_t length,
               double flow);

/* Returns the scores, which the caller frees. Scales each node's weights to sum 1, which changes no
 * chance but hides the answer. */
long double *circulation_finish(specimen *s);

#endif
