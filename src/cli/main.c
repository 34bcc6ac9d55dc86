/* Finds the command, parses its line, runs it, and turns the outcome into an exit status. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/help.h"
#include "io/write/output.h"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_USAGE,
    EXIT_NOT_CONVERGED,
};

static const cli_command *find_command(const char *name) {
    const cli_command *const *each = cli_commands;
    while (*each && strcmp((*each)->name, name) != 0) {
        each++;
    }
    return *each;
}

static int exit_status(perron_status status, const perron_error *error) {
    cli_progress_end();
    if (!status) {
        return EXIT_DONE;
    }
    cli_say("perron: %s", error->message);
    return status == PERRON_NOT_CONVERGED ? EXIT_NOT_CONVERGED : EXIT_FAILED;
}

/* Prints a command's help, or else the version, or else the overview. */
static int describe(const cli_line *line, bool version) {
    perron_error error;
    perron_output output;
    perron_status status = perron_output_open(NULL, &output, &error);
    if (!status && line) {
        cli_help_command(output.stream, line);
    } else if (!status && version) {
        fputs("perron " PERRON_VERSION "\n", output.stream);
    } else if (!status) {
        cli_help_overview(output.stream, cli_commands);
    }
    return exit_status(perron_output_close(&output, status, &error), &error);
}

static int run(const cli_command *command, int argc, char *const *argv, int position) {
    if (!command->run) {
        cli_say("perron: %s", command->summary);
        return EXIT_FAILED;
    }
    perron_error error = {""};
    cli_line line;
    int result = EXIT_USAGE;
    if (cli_parse(command, argc, argv, position, &line, &error)) {
        cli_say("perron: %s", error.message);
        cli_say("Try 'perron %s --help'.", command->name);
    } else if (line.help || line.version) {
        result = describe(line.help ? &line : NULL, line.version);
    } else {
        result = exit_status(command->run(line.arguments, &line.call, &error), &error);
    }
    cli_line_clear(&line);
    return result;
}

static void prepare_streams(void) {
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

int main(int argc, char **argv) {
    prepare_streams();
    if (argc < 2) {
        cli_help_overview(stderr, cli_commands);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        return describe(NULL, true);
    }
    if (strcmp(argv[1], "help") == 0) {
        argv[1] = "--help";
    }
    /* Options may come before the command. */
    for (int position = 1; position < (argv[1][0] == '-' ? argc : 2); position++) {
        const cli_command *command = find_command(argv[position]);
        if (command) {
            return run(command, argc, argv, position);
        }
    }
    if (argc == 2 && cli_position("--help|-h", argv[1]) >= 0) {
        return describe(NULL, false);
    }
    cli_say("perron: there is no command '%.200s'", argv[argv[1][0] == '-' ? argc - 1 : 1]);
    cli_say("Try 'perron --help'.");
    return EXIT_USAGE;
}
