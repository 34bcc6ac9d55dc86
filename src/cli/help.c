#include "cli/help.h"

#include <string.h>

enum {
    LINE_WIDTH = 80,
    HELP_COLUMN = 28,
};

const char cli_purpose[] =
    "Perron computes PageRank, proves how accurate it is, and compares the solvers.";
const char cli_exit_statuses[] =
    "0 done; 1 bad input or failure; 2 bad usage;\n3 result printed but not converged.";

/* Fills lines with words, from column `indent`, where the cursor already is. */
static void put_wrapped(FILE *stream, const char *text, int indent) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text && *text++ == '\n') {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        }
    }
    fputc('\n', stream);
}

static void put_option(FILE *stream, const cli_option *option) {
    int column =
        option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "  ");
    column += fprintf(stream, "--%s", option->name);
    if (option->value) {
        column += fprintf(stream, " %s", option->value);
    }
    if (column + 2 > HELP_COLUMN) {
        fputc('\n', stream);
        column = 0;
    }
    fprintf(stream, "%*s", HELP_COLUMN - column, "");
    put_wrapped(stream, option->help, HELP_COLUMN);
}

static void put_examples(FILE *stream, const char *lines) {
    fputs("\nExample:\n", stream);
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        fprintf(stream, "  %.*s\n", length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void cli_help_command(FILE *stream, const cli_program *program, const cli_line *line) {
    const cli_command *command = line->command;
    fprintf(stream, "Usage: %s %s%s%s [OPTION...]\n\n", program->name, command->name,
            command->operands ? " " : "", command->operands ? command->operands : "");
    put_wrapped(stream, command->description ? command->description : command->summary, 0);
    put_examples(stream, command->example);
    const char *title = "";
    for (const cli_slot *slot = line->slots; slot < line->slots + line->slot_count; slot++) {
        if (cli_is_refused(line, slot)) {
            continue;
        }
        if (slot->group->title && strcmp(slot->group->title, title) != 0) {
            title = slot->group->title;
            fprintf(stream, "\n%s:\n", title);
        }
        put_option(stream, slot->option);
    }
}

void cli_help_overview(FILE *stream, const cli_program *program) {
    fprintf(stream, "Usage: %s COMMAND [ARGUMENT...] [OPTION...]\n\n%s\n", program->name,
            program->purpose);
    put_examples(stream, program->example);
    fputs("\nCommands:\n", stream);
    for (const cli_command *const *commands = program->commands; *commands; commands++) {
        put_wrapped(stream, (*commands)->summary, fprintf(stream, "  %-10s", (*commands)->name));
    }
    fprintf(stream,
            "\nOptions:\n"
            "  -h, --help  describe %s, or one command\n"
            "  --version   print the version\n",
            program->name);
    fprintf(stream, "\nExit status: %s\n", cli_exit_statuses);
}
