/* perron(1), in the macros of man(7). */
#include <string.h>

#include "cli/help.h"
#include "packaging/describe/describe.h"
#include "parts.h"

/* Escapes what roff would obey or would set as other characters. `newline` replaces each one. */
static void put_text(FILE *stream, const char *text, const char *newline) {
    static const char special[] = "\\-'`^~\n";
    const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti", newline};
    for (fputs("\\&", stream); *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(escapes[found - special], stream);
        } else {
            fputc(*text, stream);
        }
    }
}

static void put_paragraph(FILE *stream, const char *macro, const char *text) {
    fputs(macro, stream);
    put_text(stream, text, "\n.br\n\\&");
    fputc('\n', stream);
}

static void put_option(FILE *stream, const cli_option *option) {
    fputs(".TP\n\\fB", stream);
    if (option->letter) {
        fprintf(stream, "\\-%c\\fR, \\fB", option->letter);
    }
    fputs("\\-\\-", stream);
    put_text(stream, option->name, "");
    fputs(option->value ? "\\fR \\fI" : "", stream);
    put_text(stream, option->value ? option->value : "", "");
    put_paragraph(stream, "\\fR\n", option->help);
}

static void begin(FILE *stream) {
    fputs(".\\\" -*- coding: utf-8 -*-\n"
          ".TH PERRON 1 \"\" \"perron " PERRON_VERSION "\"\n.nr HY 0\n.ad l\n.nh\n"
          ".SH NAME\nperron \\- compute PageRank and compare solvers\n"
          ".SH SYNOPSIS\n.B perron\n.I COMMAND\n[\\fIARGUMENT\\fR...] [\\fIOPTION\\fR...]\n",
          stream);
    put_paragraph(stream, ".SH DESCRIPTION\n", cli_purpose);
    fputs("Every command takes \\fB\\-\\-help\\fR and \\fB\\-\\-version\\fR.\n", stream);
    for (const cli_command *const *each = cli_commands; *each; each++) {
        fprintf(stream, ".TP 10\n.B %s\n", (*each)->name);
        put_paragraph(stream, "", (*each)->summary);
    }
}

static void put_command(FILE *stream, const cli_line *line) {
    const cli_command *command = line->command;
    fprintf(stream, ".SH \"perron %s\"\n\\fBperron %s\\fI ", command->name, command->name);
    put_text(stream, command->operands ? command->operands : "", "");
    fprintf(stream, "\\fR%s[\\fIOPTION\\fR...]\n", command->operands ? " " : "");
    put_paragraph(stream, ".PP\n", command->description ? command->description : command->summary);
    put_paragraph(stream, ".PP\n.RS 4\n.EX\n", command->example);
    fputs(".EE\n.RE\n", stream);
    const char *title = "";
    for (const cli_slot *slot = line->slots; slot < line->slots + line->slot_count; slot++) {
        if (slot->group->title && strcmp(slot->group->title, title) != 0) {
            title = slot->group->title;
            put_paragraph(stream, ".SS ", title);
        }
        put_option(stream, slot->option);
    }
}

static void end(FILE *stream) {
    put_paragraph(stream, ".SH \"EXIT STATUS\"\n", cli_exit_statuses);
    fputs(".SH \"SEE ALSO\"\nThe manual is installed beside this page, in\n"
          ".IR share/doc/perron .\n",
          stream);
}

const description manual = {begin, put_command, end};
