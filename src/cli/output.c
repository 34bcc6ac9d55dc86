#include "cli/output.h"

#include <string.h>

#include "cli/parse.h"

#define FORMATS "table|csv|json"

perron_write_format cli_format_for(const char *path, perron_write_format otherwise) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    int position = dot ? cli_position(FORMATS, dot + 1) : -1;
    return position < 0 ? otherwise : (perron_write_format)position;
}

static perron_status settle_format(void *fields, perron_error *error) {
    (void)error;
    cli_output *output = fields;
    output->format = output->chosen ? (perron_write_format)(output->chosen - 1)
                                    : cli_format_for(output->path, PERRON_WRITE_TABLE);
    return PERRON_OK;
}

static const cli_option options[] = {
    {"format", FORMATS, cli_choice, offsetof(cli_output, chosen),
     "a table by default, unless FILE ends in .csv or .json", .least = 1},
    {"output", "FILE", cli_output_file, offsetof(cli_output, path),
     "write to FILE, which is replaced only when complete", .letter = 'o'},
    {0},
};

const cli_group cli_output_options = {"Output", options, settle_format};

perron_status cli_output_open(const cli_output *output, perron_writer **writer,
                              perron_error *error) {
    return perron_writer_open(output->path, output->format, writer, error);
}
