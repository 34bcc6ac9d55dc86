/* The steps of perron_rank, for scores that are in parts on several processes. */
#ifndef PERRON_CORE_RANKING_H
#define PERRON_CORE_RANKING_H

#include "perron/ranking.h"

static inline double perron_least_tied_with(double leader) {
    return leader * (1 - PERRON_TIE_DISTANCE);
}

/* The *count nodes that could take one of `top` places, which is at least 1, best first. One more
 * entry has the best score below theirs, or −∞. The caller frees it; NULL if memory ran out. */
perron_place *perron_shortlist(const double *scores, uint32_t nodes, uint32_t top, uint32_t *count);

/* A leader, and the nodes that tie with it. */
typedef struct perron_group {
    uint32_t size;
    double least; /* of its scores */
    double below; /* the next score, or −∞ */
} perron_group;

/* Whether the bound keeps the group above all that follow it. */
bool perron_group_is_proven(perron_group group, double error_bound);

/* Gives members of a group its rank, and puts them in node order. */
void perron_share_rank(perron_place *places, uint32_t count, uint32_t rank);

#endif
