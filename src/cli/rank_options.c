#include "cli/rank_options.h"

#include "cli/solving.h"
#include "perron/method.h"
#include "perron/solvers.h"

enum {
    DEFAULT_TOP = 10,
};

static const char *conflict(const cli_rank_arguments *given) {
    if (given->all && given->top) {
        return "give --top or --all, not both";
    }
    if (given->from_each && (given->problem.teleport || given->problem.from.count)) {
        return "--from-each sets the teleport vectors, so it cannot go with --teleport or --from";
    }
    if (given->from_each && given->trace) {
        return "--trace follows one vector, so use --from in place of --from-each";
    }
    return NULL;
}

perron_status cli_rank_check(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    cli_rank_arguments *given = fields;
    if (conflict(given)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%s", conflict(given));
    }
    given->settings.max_seconds = given->control.max_seconds;
    if (given->all || given->top > UINT32_MAX) {
        given->top = UINT32_MAX;
    } else if (!given->top) {
        given->top = DEFAULT_TOP;
    }
    if (!given->method) {
        const char *name = given->control.fixed_steps ? "power" : perron_methods()[0]->name;
        (void)perron_method_find(name, &given->method, error);
    }
    const char *unused = perron_unused_setting(given->method, &given->settings);
    return unused ? PERRON_FAIL(error, PERRON_BAD_INPUT, "the solver %s has no use for --%s",
                                given->method->name, unused)
                  : PERRON_OK;
}

#define AT(field) offsetof(cli_rank_arguments, field)

static const cli_option problem_options[] = {
    {"from-each", "FILE", cli_input_file, AT(from_each),
     "rank once for each line of FILE, as with --from"},
    {0},
};

static const cli_option solver_options[] = {
    {"solver", "NAME", cli_method, AT(method),
     "one that 'perron solvers' lists (auto; with --steps, power)"},
    {"start", "FILE", cli_input_file, AT(start),
     "the first iterate, as lines 'node weight' (the teleport vector)"},
    {0},
};

static const cli_option output_options[] = {
    {"top", "N", cli_count, AT(top), "list the best N nodes (10)", .least = 1},
    {"all", NULL, cli_flag, AT(all), "list every node"},
    {"scale", "1|n|raw", cli_choice, AT(scale),
     "scores sum to 1, or to the number of nodes, or solve (I - alpha P)y = nv (1)"},
    {"trace", "FILE", cli_output_file, AT(trace),
     "write each iteration's bound, residual and step, as CSV or to a .json file"},
    {0},
};

const cli_part cli_rank_parts[] = {
    {&cli_problem_options, AT(problem)},
    {&(const cli_group){"Problem", problem_options}},
    {&(const cli_group){"Solver", solver_options}},
    {&cli_settings_options, AT(settings)},
    {&cli_stopping_options, AT(control)},
    {&(const cli_group){"Output", output_options}},
    {&cli_output_options, AT(output)},
    {&cli_input_options, AT(input)},
    {0},
};
