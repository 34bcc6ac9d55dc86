/* From scores to a ranking that does not depend on rounding noise. */
#ifndef PERRON_RANKING_H
#define PERRON_RANKING_H

#include "perron/graph.h"

PERRON_BEGIN_DECLS

/* Scores within this relative distance of their group's leader share its rank, in node order. */
#define PERRON_TIE_DISTANCE 1e-8

typedef struct perron_place {
    uint32_t node;
    uint32_t rank;           /* from 1; after two first places comes the third */
    uint32_t in_degree_rank; /* likewise, among all nodes */
    double score;
} perron_place;

typedef struct perron_ranking {
    perron_place *places;
    uint32_t count;
    uint32_t proven; /* leading places that the error bound settles, but for order within a tie */
} perron_ranking;

/* Lists the `top` best nodes, or all if there are fewer. Release it with perron_ranking_clear. */
perron_status perron_rank(const perron_graph *graph, const double *scores, double error_bound,
                          uint32_t top, perron_ranking *ranking, perron_error *error);
void perron_ranking_clear(perron_ranking *ranking);

PERRON_END_DECLS
#endif
