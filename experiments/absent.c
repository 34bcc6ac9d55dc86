/* The refusal that stands in for explain, if this build leaves it out (see cmake/Parts.cmake). */
#include "experiments/explain/explain.h"
#include "parts.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#if !PERRON_HAS_FRACTIONS
perron_status perron_explain(const perron_graph *graph, const perron_problem *problem,
                             const perron_explain_options *options, perron_writer *writer,
                             perron_error *error) {
    return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_FRACTIONS);
}
#endif
