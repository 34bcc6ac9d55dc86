/* Seeded test graphs of any size. The same recipe gives the same graph on every platform. */
#ifndef PERRON_GENERATE_H
#define PERRON_GENERATE_H

#include "perron/graph.h"

PERRON_BEGIN_DECLS

typedef struct perron_recipe {
    /* web, rmat, random, attachment, grid, road, path, cycle, star or components */
    const char *family;
    uint32_t nodes;
    double degree; /* about this many links for each node; 0 for the family's default */
    uint64_t seed;
    bool shuffle;  /* renumber the nodes at random */
    bool weighted; /* weights from 1 to 100, the same in both directions */
} perron_recipe;

perron_status perron_recipe_check(const perron_recipe *recipe, perron_error *error);

/* Receives the links one by one, the same link perhaps more than once. False stops the making. */
typedef bool perron_link_sink(void *context, uint32_t source, uint32_t target, double weight);

/* Streams the links, which need not fit in memory. A sink that stops gives PERRON_CANCELLED. */
perron_status perron_generate_links(const perron_recipe *recipe, perron_link_sink *sink,
                                    void *context, perron_error *error);

/* The caller owns *graph. */
perron_status perron_generate(const perron_recipe *recipe, perron_graph **graph,
                              perron_error *error);

PERRON_END_DECLS
#endif
