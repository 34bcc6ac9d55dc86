/* The built-in graphs, which the command line calls example:NAME. See docs/examples.md. */
#ifndef PERRON_EXAMPLES_H
#define PERRON_EXAMPLES_H

#include "perron/read.h"
#include "perron/site.h"

PERRON_BEGIN_DECLS

#define PERRON_EXAMPLE_PREFIX "example:"

typedef struct perron_example {
    const char *name;
    const char *summary;
    const perron_text_page *pages; /* in node order, ending in a NULL name; or NULL */
} perron_example;

/* The table of examples, ending in one whose name is NULL. */
const perron_example *perron_examples(void);

/* `name` has no prefix. The error lists the names that there are. */
perron_status perron_example_find(const char *name, const perron_example **example,
                                  perron_error *error);

/* Reads an example as perron_read reads a file. The caller owns *graph. */
perron_status perron_example_graph(const char *name, const perron_read_options *options,
                                   perron_graph **graph, perron_summary *summary,
                                   perron_error *error);

PERRON_END_DECLS
#endif
