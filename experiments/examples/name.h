/* Tells example:NAME from the name of a file. */
#ifndef PERRON_EXAMPLES_NAME_H
#define PERRON_EXAMPLES_NAME_H

#include <string.h>

#include "perron/examples.h"

/* What follows the prefix, or NULL if there is none. */
static inline const char *perron_example_name(const char *name) {
    size_t prefix = strlen(PERRON_EXAMPLE_PREFIX);
    return strncmp(name, PERRON_EXAMPLE_PREFIX, prefix) == 0 ? name + prefix : NULL;
}

#endif
