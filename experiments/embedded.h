/* Text files that cmake/Embed.cmake compiles into the library. A table of them ends in zeros. */
#ifndef PERRON_EXPERIMENTS_EMBEDDED_H
#define PERRON_EXPERIMENTS_EMBEDDED_H

#include <string.h>

#include "perron/site.h"

/* A name, and a text that also ends in a zero byte. */
typedef perron_text_page perron_embedded;

/* The file of that name, or else the table's end. */
static inline const perron_embedded *perron_embedded_find(const perron_embedded *table,
                                                          const char *name) {
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table;
}

#endif
