/* libperron: PageRank with a proven error. This header brings in all that ranking needs.
 * Authors of a new method include <perron/method.h>; docs/library.md lists the other headers. */
#ifndef PERRON_PERRON_H
#define PERRON_PERRON_H

#include "perron/graph.h"
#include "perron/ranking.h"
#include "perron/read.h"
#include "perron/solve.h"
#include "perron/solvers.h"
#include "perron/status.h"

#endif
