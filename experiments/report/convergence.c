/* The figures that come from tracing: error against passes and seconds, and the top ten's settling.
 */
#include <math.h>

#include "experiments/compare/measure.h"
#include "experiments/report/curves.h"

/* The axis of passes ends at this multiple of the longest run that converged. */
#define REACH 5

/* clang-format off */
static const perron_column curve_columns[] = {
    {"series"}, {"solver"}, {"iteration"}, {"passes"}, {"seconds"}, {"error"}, {"error_bound"},
    {"rate"}, {0}};
/* clang-format on */

static void write_curve(perron_figure *figure, size_t e, size_t first, const char *remark) {
    const perron_curve *curve = *figure->curves + e;
    double rate = perron_curve_rate(curve);
    for (const perron_curve_point *p = curve->points + first; p < curve->points + curve->count;
         p++) {
        perron_figure_row(
            figure, (perron_cell[]){perron_count(e + 1), perron_text(figure->runs[e].entrant->name),
                                    perron_count(p->iteration), perron_real(p->passes),
                                    perron_real(p->seconds), perron_real(p->error),
                                    perron_real(p->bound), perron_real(rate)});
    }
    perron_figure_series(figure, e, curve->count - first, remark);
}

static bool iterates(const perron_figure *figure, size_t e) {
    const perron_curve *curve = *figure->curves + e;
    return curve->count > 1 && !perron_factorises(&figure->runs[e]);
}

static void mention_gaps(perron_figure *figure, const char *what) {
    if (figure->points == 0) {
        figure->caption[0] = '\0';
        perron_figure_say(figure, "No solver has %s to show here.", what);
    }
    for (size_t e = 0; e < figure->plan->entrant_count; e++) {
        if ((*figure->curves)[e].ladder) {
            perron_figure_say(
                figure,
                " %s shows no iterates, so each of its points is a run of its own, "
                "to a tolerance of 0.1, 0.01 and so on, and its rate is that of the finest run.",
                figure->runs[e].entrant->name);
        }
    }
}

static perron_status against_passes(perron_figure *figure, perron_error *error) {
    perron_status status = perron_find_curves(figure, error);
    if (status) {
        return status;
    }
    double alpha = figure->runs->alpha;
    int digits = alpha < 1 ? 2 + (int)fmin(1e-9 - log10(1 - alpha), 6) : 3;
    double longest_success = 0;
    for (size_t e = 0; e < figure->plan->entrant_count; e++) {
        double rate = perron_curve_rate(*figure->curves + e);
        char remark[32] = "";
        if (isfinite(rate)) {
            snprintf(remark, sizeof remark, "  (%.*f)", digits, rate);
        }
        if (iterates(figure, e)) {
            write_curve(figure, e, 0, remark);
            const perron_run *run = &figure->runs[e];
            longest_success =
                fmax(longest_success, perron_run_converged(run) ? run->report.passes : 0);
        }
    }
    perron_figure_set(figure, "alpha", alpha);
    perron_figure_set(figure, "reach", longest_success > 1 ? REACH * longest_success : 1e300);
    perron_figure_say(figure,
                      "The true 1-norm error and the proven bound after each iteration. The key "
                      "gives each method's rate: the factor by which a pass cut its error, over "
                      "the later half of its run. Power iteration's is α at worst. Methods whose "
                      "work is a factorisation are left out.");
    mention_gaps(figure, "iterates");
    return PERRON_OK;
}

const perron_figure_kind perron_passes_figure = {"error-passes", "Error against passes",
                                                 PERRON_EACH_ALPHA, against_passes, curve_columns};

static perron_status against_seconds(perron_figure *figure, perron_error *error) {
    perron_status status = perron_find_curves(figure, error);
    if (status) {
        return status;
    }
    double fastest = 1;
    for (size_t e = 0; e < figure->plan->entrant_count; e++) {
        size_t count = (*figure->curves)[e].count;
        if (count > 0) {
            write_curve(figure, e, count > 1,
                        ""); /* a logarithmic axis has no room for the start */
            fastest = fmin(fastest, figure->runs[e].seconds);
        }
    }
    perron_figure_set(figure, "alpha", figure->runs->alpha);
    perron_figure_set(figure, "fastest", fastest);
    perron_figure_say(figure, "The same against time, set-up included. Each curve is scaled to end "
                              "at the median time of the untraced runs.");
    mention_gaps(figure, "a run of its own");
    return PERRON_OK;
}

const perron_figure_kind perron_seconds_figure = {
    "error-seconds", "Error against time", PERRON_EACH_ALPHA, against_seconds, curve_columns};

static const perron_column settling_columns[] = {
    {"series"}, {"solver"}, {"iteration"}, {"passes"}, {"error"}, {"final_passes"}, {0}};

static perron_status settling(perron_figure *figure, perron_error *error) {
    perron_status status = perron_find_curves(figure, error);
    if (status) {
        return status;
    }
    for (size_t e = 0; e < figure->plan->entrant_count; e++) {
        const perron_run *run = &figure->runs[e];
        const perron_curve *curve = *figure->curves + e;
        if (iterates(figure, e)) {
            const perron_curve_point *at = &curve->settling;
            double known = curve->settled ? 1 : NAN; /* a NaN leaves its cell empty */
            perron_figure_row(
                figure,
                (perron_cell[]){perron_count(e + 1), perron_text(run->entrant->name),
                                perron_real(curve->ladder ? NAN : known * (double)at->iteration),
                                perron_real(known * at->passes), perron_real(known * at->error),
                                perron_real(run->report.passes)});
            perron_figure_series(figure, e, 1, "");
        }
    }
    perron_figure_say(figure,
                      "The passes after which the top ten are in their final order, allowing for "
                      "ties, within the passes of the whole run.");
    mention_gaps(figure, "iterates");
    return PERRON_OK;
}

const perron_figure_kind perron_settling_figure = {"settling", "When the top ten stop changing",
                                                   PERRON_EACH_ALPHA, settling, settling_columns};
