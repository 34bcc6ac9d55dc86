/* The program perron. */
#include <stdlib.h>

#include "cli/help.h"

int main(int argc, char **argv) {
    const cli_program perron = {
        .name = "perron",
        .purpose = cli_purpose,
        .example = "perron rank example:six-node\nperron rank --help",
        .commands = cli_commands,
    };
    /* Or OpenBLAS starts a thread for each core as it loads. Factorisations ask for their own. */
    setenv("OPENBLAS_NUM_THREADS", "1", 0);
    cli_prepare_streams();
    return cli_main(&perron, argc, argv);
}
