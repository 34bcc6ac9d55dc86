#include "cli/solving.h"

#include "core/team.h"
#include "perron/solvers.h"

perron_status cli_method(const cli_option *option, const char *text, void *field,
                         perron_error *error) {
    (void)option;
    perron_status status = perron_method_find(text, field, error);
    return status ? PERRON_FAIL(error, status, "is wrong: %s", error->message) : PERRON_OK;
}

static const cli_option settings[] = {
    {"threads", "N", cli_int, offsetof(perron_settings, threads),
     "threads to use (one for each core)", .least = 1, .most = PERRON_MAX_THREADS},
    {"relaxation", "W", cli_number, offsetof(perron_settings, relaxation),
     "the factor for gauss-seidel, between 0 and 2 (1)", .most = 2, .exclusive = true},
    {"subspace", "K", cli_int, offsetof(perron_settings, subspace),
     "vectors in the basis of a Krylov method", .least = 2},
    {"precondition", NULL, cli_flag, offsetof(perron_settings, precondition),
     "apply a Gauss-Seidel sweep in gmres and bicgstab"},
    {"seed", "S", cli_count, offsetof(perron_settings, seed), "for the random surfer (0)"},
    {0},
};

const cli_group cli_settings_options = {"Solver", settings};

static perron_status parse_steps(const cli_option *option, const char *text, void *field,
                                 perron_error *error) {
    perron_control *control = field;
    control->fixed_steps = true;
    return cli_count(option, text, &control->steps, error);
}

static perron_status check_stopping(void *fields, perron_error *error) {
    const perron_control *control = fields;
    if (control->fixed_steps && (control->max_passes > 0 || control->max_seconds > 0)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "--steps takes exactly that many, so it cannot go with --max-passes or "
                           "--max-seconds");
    }
    if (control->norm != PERRON_NORM_1 && control->rule == PERRON_STOP_ON_BOUND) {
        return PERRON_FAIL(
            error, PERRON_BAD_INPUT,
            "the bound is in the 1-norm; --norm needs --stop residual or --stop step");
    }
    return PERRON_OK;
}

static const cli_option stopping[] = {
    {"tol", "T", cli_number, offsetof(perron_control, tolerance),
     "the greatest true 1-norm error to accept (1e-10, or more if alpha is very near 1)",
     .exclusive = true},
    {"stop", "bound|residual|step", cli_choice, offsetof(perron_control, rule),
     "what --tol applies to; the last two are papers' rules, and do not bound the error (bound)"},
    {"norm", "1|2|max", cli_choice, offsetof(perron_control, norm),
     "the norm of that residual or step (1)"},
    {"max-passes", "N", cli_number, offsetof(perron_control, max_passes),
     "give up after N passes over the links", .exclusive = true},
    {"max-seconds", "S", cli_number, offsetof(perron_control, max_seconds),
     "give up after iterating for S seconds", .exclusive = true},
    {"steps", "K", parse_steps, 0, "take exactly K iterations, whatever the error"},
    {0},
};

const cli_group cli_stopping_options = {"Stopping", stopping, check_stopping};

const char *cli_rule_name(perron_rule rule) {
    return (const char *[]){"bound", "residual", "step"}[rule];
}

const char *cli_norm_name(perron_norm norm) {
    return (const char *[]){"1", "2", "max"}[norm];
}
