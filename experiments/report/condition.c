/* Condition numbers in the 1-norm, against their bound (1 + α) ÷ (1 − α).
 *
 * The inverse of I − αM, for M = P or S = P + u·dᵀ, is Σ(αM)ᵏ, which has no negative entry. So its
 * norm is the largest of its column sums h, and h = 1 + αMᵀh. For S, h = 1 ÷ (1 − α) everywhere.
 * For P it is that on any closed class without a dangling node, and if there is none it is less. */
#include <math.h>
#include <stdlib.h>

#include "core/chain.h"
#include "experiments/compare/measure.h"
#include "experiments/report/figure.h"

#define ACCURACY 1e-4 /* relative, of h */
#define WORK 1e9      /* the links that finding h may touch, for each α */

/* ‖I − αM‖₁. `jumps` says that M is S. */
static double norm_of_system(const perron_equation *equation, double alpha, bool jumps) {
    const perron_links *links = equation->links;
    double norm = 0;
    for (uint32_t j = 0; j < links->nodes; j++) {
        bool dangles = links->share[j] == 0;
        double stays = dangles ? perron_at(equation->dangling, j) : perron_self_share(links, j);
        norm = fmax(norm, dangles && !jumps ? 1 : 1 + alpha - 2 * alpha * stays);
    }
    return norm;
}

/* Whether some surfer can never reach a dangling node. */
static perron_status find_trap(const perron_equation *equation, bool *trapped,
                               perron_error *error) {
    perron_chain chain;
    perron_status status = perron_chain_build(equation->links, equation->dangling, &chain, error);
    *trapped = !status && chain.closed_count > 1;
    if (!status && !*trapped) { /* the one closed class is a trap unless it has the extra state */
        perron_closed_class only = perron_chain_class(&chain, 0);
        *trapped = true;
        for (uint32_t k = 0; k < only.size; k++) {
            *trapped &= only.members[k] != equation->links->nodes;
        }
    }
    perron_chain_clear(&chain);
    return status;
}

/* max h for P, as the sum of the terms (αPᵀ)ᵏ·1; or NaN if they fall too slowly. `room` holds three
 * vectors. Each term is at most α times the one before, which bounds the rest. */
static double norm_of_inverse(const perron_links *links, double alpha, double *room) {
    size_t n = links->nodes;
    double *h = room;
    double *term = room + n;
    double *next = room + 2 * n;
    for (size_t j = 0; j < n; j++) {
        h[j] = term[j] = 1;
        next[j] = 0;
    }
    for (uint64_t left = (uint64_t)(WORK / (double)(links->count + 4 * n)); left > 0; left--) {
        for (size_t i = 0; i < n; i++) {
            for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
                next[links->source[k]] += perron_link_weight(links, k) * term[i];
            }
        }
        double largest_term = 0;
        double norm = 0;
        for (size_t j = 0; j < n; j++) {
            h[j] += term[j] = alpha * links->share[j] * next[j];
            next[j] = 0;
            largest_term = term[j] > largest_term ? term[j] : largest_term;
            norm = h[j] > norm ? h[j] : norm;
        }
        if (largest_term * alpha / (1 - alpha) <= ACCURACY * norm) {
            return norm;
        }
    }
    return NAN;
}

static const perron_column columns[] = {{"alpha"}, {"of_S"}, {"of_P"}, {"bound"}, {0}};

static void list(perron_figure *figure, const perron_equation *equation, bool trapped,
                 double *room) {
    static const double alphas[] = {PERRON_STUDY_ALPHAS};
    double inverse = 0;
    for (size_t k = 0; k < sizeof alphas / sizeof *alphas; k++) {
        double alpha = alphas[k];
        if (!isnan(inverse)) {
            inverse = trapped ? 1 / (1 - alpha) : norm_of_inverse(equation->links, alpha, room);
        }
        perron_figure_row(
            figure,
            (perron_cell[]){perron_real(alpha),
                            perron_real(norm_of_system(equation, alpha, true) / (1 - alpha)),
                            perron_real(norm_of_system(equation, alpha, false) * inverse),
                            perron_real((1 + alpha) / (1 - alpha))});
    }
}

static perron_status condition(perron_figure *figure, perron_error *error) {
    perron_announce(figure->plan, "%s: condition numbers", figure->runs->subject->name);
    perron_equation equation = {0};
    bool trapped = false;
    double *room = perron_allocate(perron_graph_nodes(figure->graph), 3 * sizeof *room);
    perron_status status =
        room ? perron_figure_pose(figure, &equation, error) : PERRON_OUT_OF_MEMORY(error);
    if (!status && !(status = find_trap(&equation, &trapped, error))) {
        list(figure, &equation, trapped, room);
    }
    perron_figure_unpose(&equation);
    free(room);
    perron_figure_say(figure,
                      "1-norm condition numbers. S is P with its dangling columns filled; the "
                      "linear solvers work on I − αP. %s",
                      trapped ? "Some nodes lead to no dangling node, so both grow as 1 ÷ (1 − α)."
                              : "Every node leads to a dangling node, so I − αP stays regular "
                                "as α nears 1.");
    return status;
}

const perron_figure_kind perron_condition_figure = {"condition", "The condition number",
                                                    PERRON_EACH_SUBJECT, condition, columns};
