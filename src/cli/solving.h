/* The options that choose a solver, set it up and stop it. */
#ifndef PERRON_CLI_SOLVING_H
#define PERRON_CLI_SOLVING_H

#include "cli/command.h"
#include "perron/solve.h"

/* Fills a `const perron_method *`, for a command's own --solver. */
cli_parser cli_method;

/* Fills a perron_settings: --threads, --relaxation, --subspace, --precondition and --seed. */
extern const cli_group cli_settings_options;

/* Fills a perron_control: --tol, --stop, --norm, --max-passes, --max-seconds and --steps. */
extern const cli_group cli_stopping_options;

/* The names that --stop and --norm give to the control's rule and norm. */
const char *cli_rule_name(perron_rule rule);
const char *cli_norm_name(perron_norm norm);

#endif
