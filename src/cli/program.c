#include "cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/help.h"
#include "io/write/output.h"
#include "parts.h"

static const cli_command *find_command(const cli_program *program, const char *name) {
    const cli_command *const *each = program->commands;
    while (*each && strcmp((*each)->name, name) != 0) {
        each++;
    }
    return *each;
}

static int exit_status(const cli_program *program, perron_status status,
                       const perron_error *error) {
    cli_progress_end();
    if (!status) {
        return CLI_EXIT_DONE;
    }
    cli_say("%s: %s", program->name, error->message);
    return status == PERRON_NOT_CONVERGED ? CLI_EXIT_NOT_CONVERGED : CLI_EXIT_FAILED;
}

/* Prints a command's help, or else the version, or else the overview. */
static int describe(const cli_program *program, const cli_line *line, bool version) {
    if (cli_is_muted()) {
        return CLI_EXIT_DONE;
    }
    perron_error error;
    perron_output output;
    perron_status status = perron_output_open(NULL, &output, &error);
    if (!status && line) {
        cli_help_command(output.stream, program, line);
    } else if (!status && version) {
        fprintf(output.stream, "%s " PERRON_VERSION "\n", program->name);
    } else if (!status) {
        cli_help_overview(output.stream, program);
    }
    return exit_status(program, perron_output_close(&output, status, &error), &error);
}

static int run(const cli_program *program, const cli_command *command, int argc, char *const *argv,
               int position) {
    if (!command->run) {
        cli_say("%s: %s", program->name, command->summary);
        return CLI_EXIT_FAILED;
    }
    perron_error error = {""};
    cli_line line;
    int result = CLI_EXIT_USAGE;
    perron_status status = cli_parse(command, argc, argv, position, &line, &error);
    if (program->agree ? program->agree(status, &error) : status) {
        cli_say("%s: %s", program->name, error.message);
        cli_say("Try '%s %s --help'.", program->name, command->name);
    } else if (line.help || line.version) {
        result = describe(program, line.help ? &line : NULL, line.version);
    } else {
        result = exit_status(program, command->run(line.arguments, &line.call, &error), &error);
    }
    cli_line_clear(&line);
    return result;
}

void cli_prepare_streams(void) {
    /* A closed standard stream must not lend its number to a file, which would get our messages.
     * Its stand-in is open the wrong way, so that using it still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends us quietly, whatever our parent ignores */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported like a full disk */
}

int cli_main(const cli_program *program, int argc, char **argv) {
    if (argc < 2) {
        if (!cli_is_muted()) {
            cli_help_overview(stderr, program);
        }
        return CLI_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        return describe(program, NULL, true);
    }
    if (strcmp(argv[1], "help") == 0) {
        argv[1] = "--help";
    }
    /* Options may come before the command. */
    for (int position = 1; position < (argv[1][0] == '-' ? argc : 2); position++) {
        const cli_command *command = find_command(program, argv[position]);
        if (command) {
            return run(program, command, argc, argv, position);
        }
    }
    if (argc == 2 && cli_position("--help|-h", argv[1]) >= 0) {
        return describe(program, NULL, false);
    }
    cli_say("%s: there is no command '%.200s'", program->name,
            argv[argv[1][0] == '-' ? argc - 1 : 1]);
    cli_say("Try '%s --help'.", program->name);
    return CLI_EXIT_USAGE;
}
