#ifndef PERRON_EXAMPLES_CAMPUS_H
#define PERRON_EXAMPLES_CAMPUS_H

#include <stdio.h>

/* Writes the synthetic campus site as an edge list, the same every time. */
void perron_write_campus(FILE *out);

#endif
