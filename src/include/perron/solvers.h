/* The built-in methods, and the one call that most programs need. */
#ifndef PERRON_SOLVERS_H
#define PERRON_SOLVERS_H

#include "perron/solve.h"

PERRON_BEGIN_DECLS

/* PageRank by the default method to the default tolerance, into scores[0..nodes). Scores that
 * miss the tolerance give PERRON_NOT_CONVERGED. `report` may be NULL. */
perron_status perron_pagerank(const perron_graph *graph, double alpha, double *scores,
                              perron_report *report, perron_error *error);

/* The table of methods, ending in NULL. The first is the default. */
const perron_method *const *perron_methods(void);

perron_status perron_method_find(const char *name, const perron_method **method,
                                 perron_error *error);

PERRON_END_DECLS
#endif
