/* The man page and the shell completion, made from the tables that the parser reads. */
#ifndef PERRON_PACKAGING_DESCRIBE_H
#define PERRON_PACKAGING_DESCRIBE_H

#include <stdio.h>

#include "cli/parse.h"

/* A file is its opening, a section for each command, and its ending. */
typedef struct description {
    void (*begin)(FILE *stream);
    void (*command)(FILE *stream, const cli_line *line);
    void (*end)(FILE *stream);
} description;

extern const description manual, completion;

#endif
