/* Components that are solved directly. Each function returns the mass that it settles. */
#ifndef PERRON_AUTO_ELIMINATE_H
#define PERRON_AUTO_ELIMINATE_H

#include "solvers/auto/round.h"

static inline double auto_solve_node(const auto_round *round, uint32_t i) {
    double y = auto_inflow(round, i);
    if (auto_has_self_loop(round->plan, i)) {
        y /= 1 - round->equation->alpha * perron_self_share(round->plan->links, i);
    }
    return auto_settle(round, i, y);
}

/* For up to AUTO_DENSE_LIMIT nodes. */
double auto_eliminate(const auto_round *round, const uint32_t *members, uint32_t count);

#endif
