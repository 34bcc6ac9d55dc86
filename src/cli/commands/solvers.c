/* perron solvers: the table of methods. */
#include "perron/solvers.h"

#include "cli/output.h"
#include "perron/method.h"

static const perron_column columns[] = {
    {"name", "solver"},
    {"summary", "method"},
    {"symmetric_only", .hidden = true},
    {0},
};

static perron_status run(void *arguments, const cli_call *call, perron_error *error) {
    (void)call;
    perron_writer *writer = NULL;
    perron_status status = cli_output_open(arguments, &writer, error);
    if (status) {
        return status;
    }
    perron_write_table(writer, "solvers", columns);
    for (const perron_method *const *each = perron_methods(); *each; each++) {
        const perron_method *method = *each;
        perron_write_row(writer,
                         (perron_cell[]){perron_text(method->name), perron_text(method->summary),
                                         perron_truth(method->traits & PERRON_SYMMETRIC_ONLY)});
    }
    perron_write_end(writer);
    return perron_writer_close(writer, PERRON_OK, error);
}

const cli_command cli_solvers_command = {
    .name = "solvers",
    .summary = "list the solvers",
    .description = "List the solvers that --solver accepts. The first is the default.",
    .example = "perron solvers --format json",
    .parts = (const cli_part[]){{&cli_output_options}, {0}},
    .size = sizeof(cli_output),
    .run = run,
};
