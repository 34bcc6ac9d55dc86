/* The options --format and -o. */
#ifndef PERRON_CLI_OUTPUT_H
#define PERRON_CLI_OUTPUT_H

#include "cli/command.h"
#include "io/write/writer.h"

typedef struct cli_output {
    const char *path;           /* NULL for standard output */
    perron_write_format format; /* settled by the group's check */
    int chosen;                 /* 1 + the format that --format named, or 0 */
} cli_output;

extern const cli_group cli_output_options;

/* The format that a file's extension names, or `otherwise`. */
perron_write_format cli_format_for(const char *path, perron_write_format otherwise);

/* Open it before the work, so that a bad path fails at once; end with perron_writer_close. */
perron_status cli_output_open(const cli_output *output, perron_writer **writer,
                              perron_error *error);

#endif
