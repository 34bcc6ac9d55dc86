/* perron-describe MAN_PAGE COMPLETION: a step of the build, which writes those two files. */
#include "io/write/output.h"
#include "packaging/describe/describe.h"

static perron_status describe(const description *kind, const char *path, perron_error *error) {
    perron_output output;
    perron_status status = perron_output_open(path, &output, error);
    if (status) {
        return status;
    }
    kind->begin(output.stream);
    for (const cli_command *const *each = cli_commands; !status && *each; each++) {
        if (!(*each)->run) {
            continue;
        }
        cli_line line;
        status = cli_lay_out(*each, &line, error);
        if (!status) {
            kind->command(output.stream, &line);
        }
        cli_line_clear(&line);
    }
    kind->end(output.stream);
    return perron_output_close(&output, status, error);
}

int main(int argc, char **argv) {
    perron_error error = {"usage: perron-describe MAN_PAGE COMPLETION"};
    if (argc != 3 || describe(&manual, argv[1], &error) || describe(&completion, argv[2], &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
