/* A node's label in full and cut to fit an axis, with nothing that gnuplot would misread. */
#ifndef PERRON_REPORT_LABEL_H
#define PERRON_REPORT_LABEL_H

#include "perron/graph.h"

typedef struct perron_figure_label {
    char brief[64], full[1024];
} perron_figure_label;

perron_status perron_label_node(const perron_graph *graph, uint32_t node,
                                perron_figure_label *label, perron_error *error);

#endif
