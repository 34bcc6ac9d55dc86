/* Questions about the link matrix that only the library asks. */
#ifndef PERRON_CORE_LINKS_H
#define PERRON_CORE_LINKS_H

#include "perron/links.h"

/* The weight of the link from j to i, or 0 if there is none. */
double perron_weight_between(const perron_links *links, uint32_t j, uint32_t i);

/* Finds a link with no link back of the same weight. False if the matrix is symmetric. */
bool perron_find_one_way_link(const perron_links *links, uint32_t *from, uint32_t *to);

#endif
