/* The elements of MATLAB's arrays, as numbers or as text. The caller checks that they are there. */
#ifndef PERRON_IO_FORMATS_MAT_VALUES_H
#define PERRON_IO_FORMATS_MAT_VALUES_H

#include <matio.h>

#include "io/builder.h"

/* Element k, or NaN for a type that is not a number. */
double perron_mat_number(const void *data, enum matio_types type, size_t k);

/* Names `count` nodes, from `first` on, by the rows of an array of characters. */
bool perron_mat_name_nodes(perron_builder *builder, const matvar_t *letters, uint32_t first,
                           size_t count);

#endif
