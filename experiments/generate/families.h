/* What a family of graphs is given to draw with. */
#ifndef PERRON_EXPERIMENTS_FAMILIES_H
#define PERRON_EXPERIMENTS_FAMILIES_H

#include "core/random.h"
#include "perron/generate.h"

typedef struct perron_drawing {
    uint32_t nodes;
    double degree;
    perron_random random;
    bool stopped; /* a family's outer loop ends when this is set */

    const perron_recipe *recipe;
    const uint32_t *new_id; /* NULL unless shuffled */
    perron_link_sink *sink;
    void *context;
} perron_drawing;

void perron_draw_link(perron_drawing *drawing, uint32_t source, uint32_t target);

typedef struct perron_family {
    const char *name;
    double degree; /* by default; 0 where the shape decides */
    void (*draw)(perron_drawing *drawing);
} perron_family;

/* Ends with an entry that has no name. */
extern const perron_family perron_families[];

#endif
