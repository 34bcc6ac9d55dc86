/* What the commands for web sites share. */
#ifndef PERRON_CLI_WEB_H
#define PERRON_CLI_WEB_H

#include "cli/command.h"
#include "io/write/writer.h"
#include "perron/duplicates.h"

/* Fills an unsigned with the unsafe steps of <perron/url.h>. */
extern const cli_group cli_unsafe_step_options;

/* The table "duplicates", with the first `most` groups. */
void cli_write_duplicates(perron_writer *writer, const perron_duplicates *duplicates,
                          uint32_t most);

#endif
