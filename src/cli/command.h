/* A command is a file commands/NAME.c that ends in one descriptor, cli_NAME_command. Its options
 * are tables, from which both the parser and --help work. commands/solvers.c is the shortest. */
#ifndef PERRON_CLI_COMMAND_H
#define PERRON_CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "perron/status.h"

/* Words from the command line. The parser owns them. */
typedef struct cli_list {
    const char **items;
    size_t count;
} cli_list;

typedef struct cli_option cli_option;

/* Stores an option's `text` in its field. A failure is a usage error; its message is put after the
 * option's name, as in "must be a number". */
typedef perron_status cli_parser(const cli_option *option, const char *text, void *field,
                                 perron_error *error);

struct cli_option {
    const char *name; /* without the dashes */
    const char
        *value; /* as --help shows it: "FILE", or choices such as "keep|drop"; NULL if none */
    cli_parser *parse;
    size_t offset; /* of the field, in the group's struct */
    const char *help;
    char letter;        /* a short form, if any */
    double least, most; /* for numbers. A `most` of 0 means no limit. */
    bool exclusive;     /* the limits themselves are refused */
};

cli_parser cli_flag;        /* bool */
cli_parser cli_text;        /* const char * */
cli_parser cli_texts;       /* cli_list: the option may be repeated */
cli_parser cli_comma_list;  /* cli_list: likewise, and "a,b" is two items */
cli_parser cli_input_file;  /* const char *: a file that the command reads */
cli_parser cli_output_file; /* const char *: refused if it is also an operand or an input */
cli_parser cli_number;      /* double, finite */
cli_parser cli_int;         /* int */
cli_parser cli_count;       /* uint64_t */
cli_parser cli_choice;      /* int or enum: the position in `value`, counted from `least` */
cli_parser cli_either;      /* bool: whether it is the second of two choices */

/* Options that fill one struct. */
typedef struct cli_group {
    const char *title;
    const cli_option *options; /* ends in one with no name */
    /* Runs after parsing, to settle options that bear on each other. A failure is a usage error.
     * Optional. */
    perron_status (*check)(void *fields, perron_error *error);
} cli_group;

/* A group as a command uses it. */
typedef struct cli_part {
    const cli_group *group;
    size_t offset;       /* of the group's struct, in the command's arguments */
    const char *without; /* names of options to leave out, as in "steps|start" */
} cli_part;

typedef struct cli_call {
    cli_list operands;
    int argc; /* the whole line, as it was typed */
    char *const *argv;
} cli_call;

#define CLI_ANY SIZE_MAX

typedef struct cli_command {
    const char *name;
    const char *operands; /* as in "GRAPH" or "[GRAPH...]" */
    size_t least_operands, most_operands;
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* --help wraps it. Optional. */
    const char *example;     /* one or more lines, each starting "perron " */

    const cli_part *parts; /* ends in one with no group */
    size_t size;           /* of the struct of arguments, which the parts fill */
    const void *defaults;  /* that struct before parsing; NULL for zeros */

    /* Options of the parts that are refused by name, as in "steps|start", and the words that follow
     * that name in the message. Optional. */
    const char *refused, *refusal;

    /* Runs after the groups' checks. A failure is a usage error. Optional. */
    perron_status (*check)(void *arguments, const cli_call *call, perron_error *error);

    /* The exit status is 0 for PERRON_OK, 3 for PERRON_NOT_CONVERGED and otherwise 1. In the last
     * two cases, the error's message is printed. */
    perron_status (*run)(void *arguments, const cli_call *call, perron_error *error);
} cli_command;

/* Every command, and then NULL. One that the build left out has no `run`, and its summary says
 * which packages bring it. */
extern const cli_command *const cli_commands[];

#endif
