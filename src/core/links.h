/* What only the library does with the link matrix. */
#ifndef PERRON_CORE_LINKS_H
#define PERRON_CORE_LINKS_H

#include "perron/links.h"

enum {
    PERRON_ROW_BATCH = 256
};

/* perron_row_sum for each of `count` rows, up to a batch of them. */
void perron_sum_rows(const perron_links *links, const double *z, const uint32_t *rows,
                     uint32_t count, double *sums);

/* The weight of the link from j to i, or 0 if there is none. */
double perron_weight_between(const perron_links *links, uint32_t j, uint32_t i);

/* Finds a link with no link back of the same weight. False if the matrix is symmetric. */
bool perron_find_one_way_link(const perron_links *links, uint32_t *from, uint32_t *to);

#endif
