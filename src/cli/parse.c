#include "cli/parse.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns, besides letters. */
enum {
    OPERAND = 1,
    VERSION = 256,
    FIRST_SLOT,
};

typedef struct getopt_tables {
    struct option names[CLI_MAX_OPTIONS + 3];
    char letters[2 * CLI_MAX_OPTIONS + 4];
} getopt_tables;

perron_status cli_lay_out(const cli_command *command, cli_line *line, perron_error *error) {
    *line = (cli_line){.command = command};
    line->arguments = calloc(1, command->size + 1);
    if (!line->arguments) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if (command->defaults) {
        memcpy(line->arguments, command->defaults, command->size);
    }
    for (const cli_part *part = command->parts; part->group; part++) {
        char *fields = (char *)line->arguments + part->offset;
        for (const cli_option *option = part->group->options; option->name; option++) {
            if (line->slot_count == CLI_MAX_OPTIONS) {
                return PERRON_FAIL(error, PERRON_TOO_BIG, "the command has too many options");
            }
            if (cli_position(part->without, option->name) < 0) {
                line->slots[line->slot_count++] =
                    (cli_slot){option, part->group, fields + option->offset};
            }
        }
    }
    return PERRON_OK;
}

static void fill_tables(const cli_line *line, getopt_tables *tables) {
    /* "-" returns operands in their places, and ":" tells a missing value from an unknown name. */
    *tables = (getopt_tables){
        .names = {{"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, VERSION}},
        .letters = "-:h"};
    char *letter = tables->letters + strlen(tables->letters);
    for (size_t k = 0; k < line->slot_count; k++) {
        const cli_option *option = line->slots[k].option;
        tables->names[k + 2] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            FIRST_SLOT + (int)k};
        if (option->letter) {
            *letter++ = option->letter;
            letter = stpcpy(letter, option->value ? ":" : "");
        }
    }
}

static cli_slot *slot_for(cli_line *line, int code) {
    for (size_t k = 0; k < line->slot_count; k++) {
        if (code == FIRST_SLOT + (int)k || (code && code == line->slots[k].option->letter)) {
            return &line->slots[k];
        }
    }
    return NULL;
}

/* Suggests the options that begin most like `word`, which mends most slips and abbreviations. */
static perron_status refuse_unknown(const cli_line *line, const char *word, perron_error *error) {
    const char *typed = word + strspn(word, "-");
    size_t best = 2;
    perron_error similar = {""};
    for (size_t k = 0; k < line->slot_count; k++) {
        const char *name = line->slots[k].option->name;
        size_t shared = 0;
        while (name[shared] && name[shared] == typed[shared]) {
            shared++;
        }
        if (shared >= best) {
            bool first = shared > best || !*similar.message;
            perron_error_set(&similar, "%s --%s%s", first ? "; did you mean" : similar.message,
                             name, " or");
            best = shared;
        }
    }
    int length = (int)strlen(similar.message);
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "there is no option %.*s%.*s%s",
                       (int)strcspn(word, "="), word, length ? length - 3 : 0, similar.message,
                       length ? "?" : "");
}

bool cli_is_refused(const cli_line *line, const cli_slot *slot) {
    return cli_position(line->command->refused, slot->option->name) >= 0;
}

/* `word` is the one on the line that getopt_long was reading when it returned `code`. */
static perron_status take_option(cli_line *line, int code, const char *word, perron_error *error) {
    cli_slot *slot = slot_for(line, code == ':' || code == '?' ? optopt : code);
    if (!slot) {
        return refuse_unknown(line, word, error);
    }
    const cli_option *option = slot->option;
    perron_status status = PERRON_OK;
    if (cli_is_refused(line, slot)) {
        status = PERRON_FAIL(error, PERRON_BAD_INPUT, "%s", line->command->refusal);
    } else if (code == '?') {
        status = PERRON_FAIL(error, PERRON_BAD_INPUT, "takes no value");
    } else if (code == ':') {
        status = PERRON_FAIL(error, PERRON_BAD_INPUT, "needs a value: %s", option->value);
    } else {
        slot->given = option->value ? optarg : "";
        status = option->parse(option, slot->given, slot->field, error);
    }
    return status ? PERRON_FAIL(error, status, "--%s %s", option->name, error->message) : PERRON_OK;
}

static perron_status take_operand(cli_line *line, int index, int position, perron_error *error) {
    const char *word = line->call.argv[index];
    return index == position ? PERRON_OK
                             : cli_list_add(&line->call.operands, word, strlen(word), error);
}

static perron_status read_words(cli_line *line, int position, perron_error *error) {
    getopt_tables tables;
    fill_tables(line, &tables);
    const cli_call *call = &line->call;
    perron_status status = PERRON_OK;
    while (!status && !line->help) {
        int index = optind;
        int code = getopt_long(call->argc, call->argv, tables.letters, tables.names, NULL);
        if (code == -1) {
            break;
        }
        if (code == 'h') {
            line->help = true;
        } else if (code == VERSION) {
            line->version = true;
        } else if (code == OPERAND) {
            status = take_operand(line, index, position, error);
        } else {
            status = take_option(line, code, call->argv[index], error);
        }
    }
    for (int index = optind; !status && index < call->argc; index++) { /* after "--" */
        status = take_operand(line, index, position, error);
    }
    return status;
}

static perron_status check(cli_line *line, perron_error *error) {
    const cli_command *command = line->command;
    const cli_list *operands = &line->call.operands;
    if (operands->count < command->least_operands) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%s needs %s", command->name,
                           command->operands);
    }
    if (operands->count > command->most_operands) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%s takes %s, so '%.200s' is one word too many",
                           command->name,
                           command->most_operands ? command->operands : "only options",
                           operands->items[command->most_operands]);
    }
    perron_status status = cli_check_files(line, error);
    for (const cli_part *part = command->parts; !status && part->group; part++) {
        if (part->group->check) {
            status = part->group->check((char *)line->arguments + part->offset, error);
        }
    }
    return status || !command->check ? status : command->check(line->arguments, &line->call, error);
}

perron_status cli_parse(const cli_command *command, int argc, char *const *argv, int position,
                        cli_line *line, perron_error *error) {
    perron_status status = cli_lay_out(command, line, error);
    line->call = (cli_call){.argc = argc, .argv = argv};
    if (!status) {
        status = read_words(line, position, error);
    }
    return status || line->help || line->version ? status : check(line, error);
}

void cli_line_clear(cli_line *line) {
    for (const cli_slot *slot = line->slots; slot < line->slots + line->slot_count; slot++) {
        if (slot->option->parse == cli_texts || slot->option->parse == cli_comma_list) {
            cli_list_clear(slot->field);
        }
    }
    cli_list_clear(&line->call.operands);
    free(line->arguments);
}
