/* A route is all that `auto` sets up and reuses: a plan, its slices, and room to work. */
#ifndef PERRON_AUTO_ROUTE_H
#define PERRON_AUTO_ROUTE_H

#include "solvers/auto/round.h"

typedef struct auto_route {
    bool built;
    auto_plan plan;
    auto_slices slices;
    double *leaving; /* see auto_round; NULL until it is needed, and if nothing leaves */
    auto_room room;
} auto_route;

/* Builds the route, unless that is done. On failure it is left empty. */
perron_status auto_route_build(auto_route *route, const perron_setup *setup,
                               auto_character character, bool search, perron_error *error);

/* Fills in `leaving`, unless that is done. It overwrites the equation's scratch vector. */
perron_status auto_route_find_leaving(auto_route *route, const perron_equation *equation,
                                      perron_error *error);

void auto_route_clear(auto_route *route);

#endif
