/* Cheap looks at a graph, which decide what set-up is worth its cost. A wrong guess costs time,
 * never accuracy. */
#ifndef PERRON_AUTO_PROBE_H
#define PERRON_AUTO_PROBE_H

#include "perron/method.h"

/* Whether the graph looks like one on which sweeps converge in few passes, whatever α is. */
bool auto_mixes_fast(const perron_links *links);

/* False if nearly all flow runs from a higher number to a lower, so that a sweep should too. */
bool auto_links_point_forward(const perron_links *links);

/* Whether a search for components would wait on main memory at most steps. */
bool auto_search_misses_cache(const perron_links *links);

/* Whether a sample of rows finds y to be a multiple of the answer already, to a relative
 * `tolerance`. So it is for the uniform start on a regular graph, and for some warm starts. */
bool auto_looks_solved(const perron_equation *equation, const double *y, double tolerance);

#endif
