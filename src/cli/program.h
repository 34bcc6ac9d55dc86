/* Finds the command, parses its line, runs it, and turns the outcome into an exit status. */
#ifndef PERRON_CLI_PROGRAM_H
#define PERRON_CLI_PROGRAM_H

#include "cli/command.h"

enum {
    CLI_EXIT_DONE,
    CLI_EXIT_FAILED,
    CLI_EXIT_USAGE,
    CLI_EXIT_NOT_CONVERGED,
};

typedef struct cli_program {
    const char *name;
    const char *purpose;                /* a sentence */
    const char *example;                /* one or more lines */
    const cli_command *const *commands; /* ends in NULL */

    /* Where several processes run the program, gives them one verdict on the line. Optional. */
    perron_status (*agree)(perron_status status, perron_error *error);
} cli_program;

/* Call this before any file is opened. */
void cli_prepare_streams(void);

/* Returns the exit status. */
int cli_main(const cli_program *program, int argc, char **argv);

#endif
