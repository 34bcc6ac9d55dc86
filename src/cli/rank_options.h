/* The options of rank, which perron and perron-mpi share. */
#ifndef PERRON_CLI_RANK_OPTIONS_H
#define PERRON_CLI_RANK_OPTIONS_H

#include "cli/output.h"
#include "cli/problem.h"

typedef struct cli_rank_arguments {
    cli_input input;
    cli_problem problem;
    const char *from_each;
    const perron_method *method;
    const char *start;
    perron_settings settings;
    perron_control control;
    uint64_t top;
    bool all;
    perron_scale scale;
    const char *trace;
    cli_output output;
} cli_rank_arguments;

extern const cli_part cli_rank_parts[];

/* Refuses options that conflict, and sets `top` and `method` if they were not given. After it,
 * `top` fits in 32 bits. */
perron_status cli_rank_check(void *fields, const cli_call *call, perron_error *error);

#endif
