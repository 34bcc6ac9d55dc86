/* The table of commands, from the list that CMake makes of the files in commands/. */
#include "cli/command.h"
#include "command_table.h"
#include "parts.h"

#define DECLARE(command) extern const cli_command cli_##command##_command;
#define DECLARE_LEFT_OUT(command, PART)                                                            \
    static const cli_command cli_##command##_command = {#command, .summary = PERRON_WITHOUT_##PART};
CLI_COMMANDS(DECLARE, DECLARE_LEFT_OUT)

#define ENTRY(command) &cli_##command##_command,
#define ENTRY_LEFT_OUT(command, PART) ENTRY(command)
const cli_command *const cli_commands[] = {CLI_COMMANDS(ENTRY, ENTRY_LEFT_OUT) NULL};
