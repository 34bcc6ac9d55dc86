/* A file that takes its name only when it is complete. Until then it has none, so that a failure,
 * Ctrl-C or kill -9 leaves the old file as it was and nothing beside it. */
#ifndef PERRON_IO_WRITE_OUTPUT_H
#define PERRON_IO_WRITE_OUTPUT_H

#include <stdio.h>

#include "perron/status.h"

typedef struct perron_output {
    FILE *stream; /* write here, unchecked: perron_output_close reports any failure */
    const char *name;
    char *target; /* the file to replace; NULL if the stream goes straight to its reader */
} perron_output;

/* `path` must outlive the output; NULL or "-" is standard output. Symbolic links are followed.
 * Devices, FIFOs and open descriptors such as /dev/stdout are written in place. */
perron_status perron_output_open(const char *path, perron_output *output, perron_error *error);

/* If `status` is PERRON_OK, completes the file and returns how that went. Otherwise discards it and
 * returns `status`. An output that is zeroed, or that failed to open, may be closed too. */
perron_status perron_output_close(perron_output *output, perron_status status, perron_error *error);

#endif
