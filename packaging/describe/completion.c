/* Completion for bash: commands, options and their choices, solvers and examples. Where nothing
 * here fits, bash completes a file's name. */
#include <ctype.h>
#include <string.h>

#include "packaging/describe/describe.h"
#include "perron/examples.h"
#include "perron/method.h"
#include "perron/solvers.h"

static void put_solvers(FILE *stream) {
    for (const perron_method *const *each = perron_methods(); *each; each++) {
        fprintf(stream, " %s", (*each)->name);
    }
}

/* In a value such as "ignore|COLUMN", the words in lower case are the choices. */
static void put_choices(FILE *stream, const char *value) {
    while (*value) {
        int length = (int)strcspn(value, "|");
        if (!isupper((unsigned char)*value)) {
            fprintf(stream, " %.*s", length, value);
        }
        value += length + (value[length] == '|');
    }
}

static void put_values(FILE *stream, const char *command, const cli_option *option) {
    fprintf(stream, "    '%s --%s'", command, option->name);
    if (option->letter) {
        fprintf(stream, " | '%s -%c'", command, option->letter);
    }
    fputs(") words='", stream);
    if (!strchr(option->value, '|') && strstr(option->name, "solver")) {
        put_solvers(stream);
    } else {
        put_choices(stream, option->value);
    }
    fputs("' ;;\n", stream);
}

/* Bash ends a word at ':', '=' and ',' in its own ways, so the line is split here. */
static void begin(FILE *stream) {
    fputs("# Completion for perron. Written by its build, from the program's own tables.\n"
          "_perron() {\n"
          "    local line=${COMP_LINE:0:COMP_POINT} typed words examples='",
          stream);
    for (const perron_example *each = perron_examples(); each->name; each++) {
        fprintf(stream, " " PERRON_EXAMPLE_PREFIX "%s", each->name);
    }
    fputs("'\n"
          "    read -ra typed <<<\"${line//=/ }.\"\n"
          "    local word=${typed[-1]%.} command=${typed[1]}\n"
          "    ((${#typed[@]} > 2)) || command=\n"
          "    case \"$command ${typed[-2]}\" in\n"
          "    ' '* | 'help help') words='",
          stream);
    for (const cli_command *const *each = cli_commands; *each; each++) {
        fprintf(stream, "%s ", (*each)->name);
    }
    fputs("--help --version' ;;\n", stream);
}

static void put_command(FILE *stream, const cli_line *line) {
    const char *name = line->command->name;
    for (const cli_slot *slot = line->slots; slot < line->slots + line->slot_count; slot++) {
        if (slot->option->value) {
            put_values(stream, name, slot->option);
        }
    }
    fprintf(stream, "    '%s '*) words='--help", name);
    for (const cli_slot *slot = line->slots; slot < line->slots + line->slot_count; slot++) {
        fprintf(stream, " --%s", slot->option->name);
    }
    fputs("'; [[ $word == -* ]] || words=; [[ $word == exa* ]] && words=$examples ;;\n", stream);
}

/* After a comma, the last item is completed. Bash replaces only its own word, which is $2. */
static void end(FILE *stream) {
    fputs("    esac\n"
          "    local last=${word##*,} own=${2-} match\n"
          "    COMPREPLY=()\n"
          "    for match in $words; do\n"
          "        [[ $match == \"$last\"* ]] && COMPREPLY+=(\"$own${match:${#last}}\")\n"
          "    done\n"
          "    return 0\n"
          "}\n"
          "complete -o default -F _perron perron\n",
          stream);
}

const description completion = {begin, put_command, end};
