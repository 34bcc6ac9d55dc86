/* From a command line to a command's arguments. */
#ifndef PERRON_CLI_PARSE_H
#define PERRON_CLI_PARSE_H

#include "cli/command.h"

enum {
    CLI_MAX_OPTIONS = 96,
};

/* An option of one command, and where its value goes. */
typedef struct cli_slot {
    const cli_option *option;
    const cli_group *group;
    void *field;
    const char *given; /* the value that it was last given, or NULL */
} cli_slot;

typedef struct cli_line {
    const cli_command *command;
    cli_slot slots[CLI_MAX_OPTIONS];
    size_t slot_count;
    void *arguments;
    cli_call call;
    bool help, version; /* nothing else is checked then */
} cli_line;

/* A line with the command's options, none of them given. Release `line` in any case. */
perron_status cli_lay_out(const cli_command *command, cli_line *line, perron_error *error);

/* argv[position] is the command's name. A failure is a usage error. Release `line` in any case. */
perron_status cli_parse(const cli_command *command, int argc, char *const *argv, int position,
                        cli_line *line, perron_error *error);
void cli_line_clear(cli_line *line);

bool cli_is_refused(const cli_line *line, const cli_slot *slot);

/* Refuses a line on which an output would replace an input or another output. */
perron_status cli_check_files(const cli_line *line, perron_error *error);

/* Adds a copy of text[0..length). */
perron_status cli_list_add(cli_list *list, const char *text, size_t length, perron_error *error);
void cli_list_clear(cli_list *list);

/* Where `word` is among `choices`, such as "a|b", in any letter case; or -1. */
int cli_position(const char *choices, const char *word);

#endif
