#include "judge.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static bool is_distribution(const double *x, uint32_t nodes) {
    long double total = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        total += x[i] >= 0 ? x[i] : NAN;
    }
    return fabsl(total - 1) <= 8 * DBL_EPSILON + nodes * LDBL_EPSILON;
}

/* Without the truth, the oracle's residual over 1 − α stands in: the error is no greater. */
static const char *fault_in(const run *r, double error, double proved) {
    const perron_report *report = r->report;
    bool converged = report->outcome == PERRON_CONVERGED;
    if (!is_distribution(r->scores, r->specimen->nodes)) {
        return "the scores are not a distribution";
    }
    if (!(error <= report->error_bound && proved <= report->error_bound)) {
        return "THE BOUND IS FALSE";
    }
    if (converged && report->error_bound > report->tolerance) {
        return "it claims to have converged";
    }
    if (r->control->max_passes > 0 && report->passes > r->control->max_passes) {
        return "it went past the limit on passes";
    }
    return r->must_converge && !converged ? report->reason : NULL;
}

void judge_run(tally *t, const run *r) {
    const perron_report *report = r->report;
    double alpha = r->problem->alpha;
    double proved = oracle_residual_in(r->oracle, r->problem, r->scores) / (1 - alpha);
    double error = r->truth ? oracle_distance(r->scores, r->truth, r->specimen->nodes) : proved;
    t->outcomes[report->outcome]++;
    t->closest = fmax(t->closest, error / report->error_bound);
    const char *fault = fault_in(r, error, proved);
    if (fault) {
        t->faults++;
        printf("%s, %s: %s (%u nodes, alpha %g, %g passes, error %g, bound %g)\n",
               r->specimen->name, t->method->name, fault, r->specimen->nodes, alpha, report->passes,
               error, report->error_bound);
    }
}

/* Nodes whose weights differ by more than 2⁴⁰⁰ are scaled differently, which ends their symmetry.
 */
static bool scaled_apart(const specimen *s) {
    double least = INFINITY;
    double most = 0;
    for (size_t k = 0; k < s->count; k++) {
        least = s->weight[k] > 0 ? fmin(least, s->weight[k]) : least;
        most = fmax(most, s->weight[k]);
    }
    return most / least > 0x1p400;
}

void judge_failure(tally *t, const specimen *s, perron_status status, const perron_error *error) {
    unsigned traits = t->method->traits;
    bool one_way = (traits & PERRON_SYMMETRIC_ONLY) && (!s->options.undirected || scaled_apart(s));
    bool direct = (traits & PERRON_NO_ITERATES) && t->method != perron_methods()[0];
    if ((status == PERRON_NOT_APPLICABLE && one_way) || (status == PERRON_TOO_BIG && direct)) {
        t->declined++;
        return;
    }
    t->faults++;
    printf("%s, %s: %s\n", s->name, t->method->name, error->message);
}

unsigned long judge_sum_up(const tally *tallies) {
    unsigned long faults = 0;
    printf("%-18s %9s %7s %7s %8s %6s  %s\n", "method", "converged", "limit", "stalled", "declined",
           "faults", "greatest error / bound");
    for (const tally *t = tallies; t->method; t++) {
        printf("%-18s %9lu %7lu %7lu %8lu %6lu  %.15g\n", t->method->name,
               t->outcomes[PERRON_CONVERGED], t->outcomes[PERRON_LIMIT],
               t->outcomes[PERRON_STALLED], t->declined, t->faults, t->closest);
        faults += t->faults;
    }
    return faults;
}
