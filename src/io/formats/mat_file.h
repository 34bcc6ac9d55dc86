/* Gets a MATLAB file ready for matio, which opens only paths, checks no checksums, and fills in
 * with zeros what a short file lacks. */
#ifndef PERRON_IO_FORMATS_MAT_FILE_H
#define PERRON_IO_FORMATS_MAT_FILE_H

#include <stdio.h>

#include "io/reader.h"

typedef struct perron_mat_file {
    const char *path;
    double largest; /* no variable has more bytes than this, once it is inflated */
    FILE *stream;
    char own_path[32];
} perron_mat_file;

/* The caller closes the file, after a failure too. */
bool perron_mat_file_open(perron_reader *reader, perron_mat_file *file);
void perron_mat_file_close(perron_mat_file *file);

#endif
