/* The program perron. */
#include "cli/help.h"

int main(int argc, char **argv) {
    const cli_program perron = {
        .name = "perron",
        .purpose = cli_purpose,
        .example = "perron rank example:six-node\nperron rank --help",
        .commands = cli_commands,
    };
    cli_prepare_streams();
    return cli_main(&perron, argc, argv);
}
