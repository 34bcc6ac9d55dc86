/* What readers ask before they believe a file's count of nodes. */
#ifndef PERRON_CORE_GRAPH_H
#define PERRON_CORE_GRAPH_H

#include "perron/graph.h"

/* Fails if there are none, too many, or more than memory could hold. */
perron_status perron_graph_afford(uint64_t nodes, perron_error *error);

#endif
