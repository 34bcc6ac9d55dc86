#include "solvers/table.h"

#include <stdio.h>
#include <strings.h>

#include "perron/solvers.h"
#include "solvers/once.h"

#define ENTRY(name) &perron_##name##_method,
static const perron_method *const methods[] = {PERRON_METHODS(ENTRY) NULL};

const perron_method *const *perron_methods(void) {
    return methods;
}

perron_status perron_method_find(const char *name, const perron_method **method,
                                 perron_error *error) {
    char known[512] = "";
    size_t used = 0;
    for (const perron_method *const *each = methods; *each; each++) {
        if (strcasecmp((*each)->name, name) == 0) {
            *method = *each;
            return PERRON_OK;
        }
        if (used < sizeof known) {
            used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "",
                                     (*each)->name);
        }
    }
    *method = NULL;
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "there is no solver '%.100s'; choose from %s", name,
                       known);
}

perron_status perron_pagerank(const perron_graph *graph, double alpha, double *scores,
                              perron_report *report, perron_error *error) {
    perron_report unwanted;
    report = report ? report : &unwanted;
    const perron_problem problem = {.alpha = alpha};
    perron_status status =
        perron_solve_once(graph, methods[0], NULL, &problem, NULL, scores, report, error);
    if (!status && report->outcome != PERRON_CONVERGED) {
        return PERRON_FAIL(error, PERRON_NOT_CONVERGED,
                           "did not converge: %s, with the error bound at %.2g", report->reason,
                           report->error_bound);
    }
    return status;
}
