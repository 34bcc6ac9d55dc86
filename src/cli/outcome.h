/* What a ranking says of itself: the solver, how it ended, the bound, and what that proves. */
#ifndef PERRON_CLI_OUTCOME_H
#define PERRON_CLI_OUTCOME_H

#include "io/write/writer.h"
#include "perron/ranking.h"
#include "perron/solve.h"

/* Several runs add up to one outcome: the worst of their results, and the sum of their work. */
typedef struct cli_outcome {
    /* Set by the caller. */
    const perron_control *control;
    double alpha;
    perron_scale scale;
    double read_seconds, solve_seconds;

    /* Zero at first. */
    size_t runs, unconverged;
    perron_report report;
    uint32_t listed, proven; /* positions in each ranking */
} cli_outcome;

void cli_outcome_add(cli_outcome *outcome, const perron_report *report,
                     const perron_ranking *ranking);

/* Writes fields in JSON, and notes under a table. CSV has no room for it. */
void cli_outcome_write(const cli_outcome *outcome, perron_writer *writer);

/* Says the notes on standard error. */
void cli_outcome_say(const cli_outcome *outcome);

/* PERRON_NOT_CONVERGED, with the reason, unless every run did what was asked. */
perron_status cli_outcome_status(const cli_outcome *outcome, perron_error *error);

#endif
