/* The playground: one HTML file that needs no network. See docs/playground.md. */
#ifndef PERRON_VIEW_H
#define PERRON_VIEW_H

#include <stdio.h>

#include "perron/solve.h"

PERRON_BEGIN_DECLS

/* A graph within both limits is shown whole. Of a larger one, the page shows the top nodes. */
#define PERRON_VIEW_MAX_NODES 1000
#define PERRON_VIEW_MAX_LINKS 20000
#define PERRON_VIEW_DEFAULT_TOP 150

/* Zero gives the defaults. The strings stay the caller's. */
typedef struct perron_view_options {
    const char *title;   /* the graph's name in the menu; it replaces an example of that name */
    const char *summary; /* a line about the graph, such as perron_summarise gives */
    uint32_t top;        /* show no more nodes than this */
} perron_view_options;

/* Fails, naming the packages that are needed, if this build has no playground. */
perron_status perron_view_available(perron_error *error);

/* Writes a page that opens on `graph`; open_memstream gives it as a string. `problem`, `options`
 * and `shown`, which receives the number of nodes on the page, may be NULL. */
perron_status perron_view(const perron_graph *graph, const perron_problem *problem,
                          const perron_view_options *options, FILE *stream, uint32_t *shown,
                          perron_error *error);

PERRON_END_DECLS
#endif
