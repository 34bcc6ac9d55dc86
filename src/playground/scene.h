/* One graph as the page receives it: the JSON that page/scene.ts describes. */
#ifndef PERRON_PLAYGROUND_SCENE_H
#define PERRON_PLAYGROUND_SCENE_H

#include "perron/view.h"

/* Writes the whole graph or, if it is too big, its top nodes with their figures from the whole. */
perron_status perron_put_scene(FILE *json, const perron_graph *graph, const perron_problem *problem,
                               const perron_view_options *options, uint32_t *shown,
                               perron_error *error);

#endif
