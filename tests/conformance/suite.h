/* The tests that every method takes. Each finds its method in *state. */
#ifndef PERRON_TESTS_SUITE_H
#define PERRON_TESTS_SUITE_H

#include "trial.h"

/* clang-format off */
#define TESTS_OF_EVERY_METHOD(X) \
    /* known.c */ \
    X(worked_examples) X(awkward_small_graphs) X(closed_forms) X(hub_with_a_million_links) \
    X(bad_problems_are_refused) \
    /* random.c */ \
    X(random_small_problems) X(random_settings) X(random_large_problems) \
    /* reuse.c */ \
    X(reuse_equals_a_fresh_solve) X(warm_starts) X(tracing_changes_nothing) \
    X(concurrent_solves_agree) X(each_allocation_may_fail) \
    /* endings.c */ \
    X(unreachable_tolerance_ends) X(alpha_next_to_one_ends) X(limits_on_passes) X(limit_on_time) \
    X(cancellation) X(fixed_steps) X(other_stopping_rules) X(periodic_graphs_converge) \
    /* undamped.c */ \
    X(undamped_small) X(undamped_with_several_classes) X(undamped_steps)

#define TESTS_OF_ONE_METHOD(X) \
    /* iterates.c */ \
    X(textbook_iterates) X(power_errors_of_bryan_and_leise) X(divergence_is_reported) \
    X(krylov_methods_finish_in_n_steps) X(krylov_methods_do_not_stagnate) \
    X(surfer_nears_the_answer) \
    /* endings.c */ \
    X(a_limit_on_the_first_half_is_no_stall) \
    /* undamped.c */ \
    X(undamped_large) X(undamped_weakly_joined) X(undamped_large_and_weakly_joined) \
    X(undamped_deep_valley) X(aggregation_survives_each_failed_allocation) \
    /* many.c */ \
    X(many_have_the_bits_of_single_solves) X(many_name_their_first_bad_problem) \
    X(many_ask_only_the_caller_whether_to_stop) X(many_may_run_out_of_memory) \
    /* descriptors.c */ \
    X(a_wrong_method_is_not_believed) X(stages_run_only_when_needed) X(the_table_is_sound) \
    X(set_ups_are_refused_with_a_reason)
/* clang-format on */

#define DECLARE_TEST(name) void name(void **state);
TESTS_OF_EVERY_METHOD(DECLARE_TEST)
TESTS_OF_ONE_METHOD(DECLARE_TEST)

/* A method from outside the table, which takes the same tests. */
extern const perron_method callers_own_method;

#endif
