/* Keeps a command from writing over a file that it reads, or writing two things to one file. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/parse.h"

static bool is_dash(const char *path) {
    return strcmp(path, "-") == 0;
}

/* Whether both are one regular file, under any names. An input of "-" is standard input. */
static bool would_replace(const char *output, const char *input) {
    struct stat written;
    struct stat read;
    return !is_dash(output) && stat(output, &written) == 0 && S_ISREG(written.st_mode) &&
           (is_dash(input) ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
           written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

static const char *file_of(const cli_slot *slot, cli_parser *kind) {
    return slot->option->parse == kind ? slot->given : NULL;
}

static bool replaces_an_input(const cli_line *line, const char *output) {
    bool found = false;
    for (size_t k = 0; k < line->call.operands.count; k++) {
        found |= would_replace(output, line->call.operands.items[k]);
    }
    for (size_t k = 0; k < line->slot_count; k++) {
        const char *input = file_of(&line->slots[k], cli_input_file);
        found |= input && would_replace(output, input);
    }
    return found;
}

static perron_status check_output(const cli_line *line, const cli_slot *slot, perron_error *error) {
    const char *output = slot->given;
    if (replaces_an_input(line, output)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "--%s would replace %s, which is an input; choose another name",
                           slot->option->name, output);
    }
    for (const cli_slot *earlier = line->slots; earlier < slot; earlier++) {
        const char *other = file_of(earlier, cli_output_file);
        if (other && strcmp(output, "/dev/null") != 0 &&
            (strcmp(output, other) == 0 || would_replace(output, other))) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "--%s and --%s both write to %s",
                               earlier->option->name, slot->option->name, output);
        }
    }
    return PERRON_OK;
}

perron_status cli_check_files(const cli_line *line, perron_error *error) {
    size_t piped = 0;
    for (size_t k = 0; k < line->call.operands.count; k++) {
        piped |= is_dash(line->call.operands.items[k]);
    }
    perron_status status = PERRON_OK;
    for (const cli_slot *slot = line->slots; !status && slot < line->slots + line->slot_count;
         slot++) {
        if (file_of(slot, cli_output_file)) {
            status = check_output(line, slot, error);
        } else if (file_of(slot, cli_input_file) && is_dash(slot->given) && piped++) {
            status = PERRON_FAIL(error, PERRON_BAD_INPUT,
                                 "standard input can be read only once; give --%s a file",
                                 slot->option->name);
        }
    }
    return status;
}
