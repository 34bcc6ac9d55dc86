/* Random graphs, problems, settings and stopping rules, from the everyday to the extreme. */
#ifndef PERRON_TESTS_STRESS_DRAW_H
#define PERRON_TESTS_STRESS_DRAW_H

#include "tests/conformance/specimen.h"

/* From `least` to `most`, each magnitude alike. */
double any_size(perron_random *random, double least, double most);

/* Up to 100 nodes. */
specimen draw_small_graph(perron_random *random);

/* From 10,000 links to a million. */
specimen draw_large_graph(perron_random *random);

/* From 0 to 0.9999. Iterations are slow near 1, so those values are rare unless `often_high`. */
double draw_alpha(perron_random *random, bool often_high);

/* v and u. `node` is room for a list of one. The caller frees the problem's two vectors. */
perron_problem draw_jumps(const specimen *s, perron_random *random, uint32_t *node);

perron_settings draw_settings(perron_random *random);

/* A tolerance from 0.1 to 1e-16, and perhaps a start, which the caller frees, or a limit. */
perron_control draw_control(const specimen *s, perron_random *random);

#endif
