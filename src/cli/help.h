/* --help, made from the tables that the parser reads. */
#ifndef PERRON_CLI_HELP_H
#define PERRON_CLI_HELP_H

#include <stdio.h>

#include "cli/parse.h"
#include "cli/program.h"

/* Sentences that the man page has too. */
extern const char cli_purpose[], cli_exit_statuses[];

void cli_help_overview(FILE *stream, const cli_program *program);
void cli_help_command(FILE *stream, const cli_program *program, const cli_line *line);

#endif
