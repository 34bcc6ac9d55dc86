/* The program perron-mpi. Every rank parses the line and runs the command; the first one speaks. */
#include "cli/console.h"
#include "cli/program.h"
#include "mpi/petsc.h"
#include "mpi/rank.h"
#include "mpi/world.h"

/* A line may be wrong on one machine only, since its files are checked too. */
static perron_status agree(perron_status status, perron_error *error) {
    return world_agree(status, 0, error);
}

int main(int argc, char **argv) {
    const cli_program program = {
        .name = "perron-mpi",
        .purpose =
            "perron-mpi computes PageRank on several machines, and proves how accurate it is.",
        .example = "mpiexec -n 4 perron-mpi rank links.txt\nperron-mpi rank --help",
        .commands = (const cli_command *const[]){&rank_command, NULL},
        .agree = agree,
    };
    cli_prepare_streams();
    perron_error error = {""};
    int result = CLI_EXIT_USAGE;
    if (petsc_start(&argc, argv, &error)) {
        cli_say("%s: %s", program.name, error.message);
    } else {
        result = cli_main(&program, argc, argv);
    }
    petsc_stop();
    return result;
}
