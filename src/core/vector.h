/* The vector operations on part of a vector, for a caller that shares out its own work. Those on
 * whole vectors are in <perron/method.h>. */
#ifndef PERRON_CORE_VECTOR_H
#define PERRON_CORE_VECTOR_H

#include <stddef.h>

double perron_dot_range(const double *x, const double *y, size_t count);

#endif
