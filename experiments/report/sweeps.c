/* The figures that time every solver again and again: against α, and against a graph's size. Each
 * solver goes on to harder problems until it has used up its share of the time limit. */
#include <math.h>
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "experiments/report/figure.h"
#include "perron/generate.h"

/* Seconds spent on repeating a quick run. */
#define EFFORT 0.0005

/* Of the limit on one run, what a solver gets for all the values of α. It grows with the graph, so
 * that a small graph's report is quick. */
#define LEAST_ALPHA_SHARE 0.04
#define MOST_ALPHA_SHARE 0.55
#define LINKS_FOR_WHOLE_LIMIT 1e5

/* Likewise, what it gets for one generated graph. */
#define SIZE_SHARE 0.005

enum {
    FEWEST_NODES = 8,
    MOST_NODES = 1 << 22,
};

static perron_control limited(const perron_plan *plan, double seconds) {
    perron_control control = plan->control;
    control.fixed_steps = false;
    control.max_seconds = seconds;
    return control;
}

static const perron_column alpha_columns[] = {{"series"}, {"solver"},  {"alpha"},
                                              {"passes"}, {"seconds"}, {0}};

/* What a solver has left for the values of α, and what the next is likely to cost. */
typedef struct purse {
    double seconds, next_seconds, last_passes;
} purse;

/* Leaves the run refused if it is unlikely to finish: that would only spend the time. */
static perron_status time_if_affordable(const perron_plan *plan, perron_run *run, purse *left,
                                        double *scores, perron_error *error) {
    if (left->next_seconds >= left->seconds) {
        run->status = PERRON_TOO_BIG;
        return PERRON_OK;
    }
    perron_announce(plan, "%s: timing %s at α = %g", run->subject->name, run->entrant->name,
                    run->alpha);
    const perron_control control = limited(plan, left->seconds);
    perron_status status = perron_run_time(run, &control, 0, EFFORT, scores, error);
    left->seconds = perron_run_converged(run) ? left->seconds - run->seconds : 0;
    return status;
}

static perron_status sweep_alpha(perron_figure *figure, size_t e, double allowed, double *scores,
                                 perron_error *error) {
    static const double alphas[] = {PERRON_STUDY_ALPHAS};
    const perron_run *tabled = &figure->runs[e];
    purse left = {.seconds = allowed, .last_passes = INFINITY};
    size_t before = figure->points;
    perron_status status = PERRON_OK;
    for (size_t k = 0; k < sizeof alphas / sizeof *alphas && !status; k++) {
        perron_run run = {tabled->subject, tabled->entrant, alphas[k]};
        if (run.alpha == tabled->alpha && !figure->plan->control.fixed_steps) {
            run = *tabled;
        } else {
            status = time_if_affordable(figure->plan, &run, &left, scores, error);
        }
        if (!status && perron_run_converged(&run)) {
            double passes = run.report.passes;
            perron_figure_row(figure,
                              (perron_cell[]){perron_count(e + 1), perron_text(run.entrant->name),
                                              perron_real(run.alpha),
                                              perron_real(perron_factorises(&run) ? NAN : passes),
                                              perron_real(run.seconds)});
            left.next_seconds = run.seconds * fmax(passes / left.last_passes, 1);
            left.last_passes = passes;
        }
    }
    if (figure->points > before) {
        perron_figure_series(figure, e, 1, "");
    }
    return status;
}

static perron_status against_alpha(perron_figure *figure, perron_error *error) {
    const perron_links *links = perron_graph_links(figure->graph);
    double share = (double)links->count / LINKS_FOR_WHOLE_LIMIT;
    double allowed =
        figure->plan->control.max_seconds * fmin(fmax(share, LEAST_ALPHA_SHARE), MOST_ALPHA_SHARE);
    double *scores = perron_allocate(links->nodes, sizeof *scores);
    perron_status status = scores ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t e = 0; e < figure->plan->entrant_count && !status; e++) {
        status = sweep_alpha(figure, e, allowed, scores, error);
    }
    free(scores);
    perron_figure_say(figure,
                      "%s Each solver had %.2g s for all its points, and its line ends where it "
                      "would not converge in that time; --max-seconds gives it more.",
                      figure->points ? "The work and the time to converge, set-up included. The "
                                       "axis is logarithmic in 1 ÷ (1 − α)."
                                     : "No solver converged.",
                      allowed);
    return status;
}

const perron_figure_kind perron_alpha_figure = {"alpha", "Passes and time against α",
                                                PERRON_EACH_SUBJECT, against_alpha, alpha_columns};

static const perron_column size_columns[] = {{"series"}, {"solver"},  {"nodes"},
                                             {"links"},  {"seconds"}, {0}};

typedef struct race {
    perron_figure *figure;
    perron_control control;
    size_t *sizes_done; /* by each entrant */
    bool *out;
    size_t running;
} race;

static perron_status time_entrant(race *r, const perron_subject *subject, size_t e, double *scores,
                                  perron_error *error) {
    const perron_graph_info *info = perron_graph_describe(subject->graph);
    perron_run run = {subject, &r->figure->plan->entrants[e], perron_default_problem().alpha};
    perron_announce(r->figure->plan, "timing %s on %u nodes", run.entrant->name, info->nodes);
    perron_status status = perron_run_time(&run, &r->control, 0, EFFORT, scores, error);
    if (!status && perron_run_converged(&run)) {
        perron_figure_row(r->figure,
                          (perron_cell[]){perron_count(e + 1), perron_text(run.entrant->name),
                                          perron_count(info->nodes), perron_count(info->links),
                                          perron_real(run.seconds)});
        r->sizes_done[e]++;
    }
    r->out[e] = !perron_run_converged(&run) || 2 * run.seconds > r->control.max_seconds;
    r->running -= r->out[e];
    return status;
}

static perron_status time_size(race *r, uint32_t nodes, perron_error *error) {
    perron_graph *graph = NULL;
    double *scores = perron_allocate(nodes, sizeof *scores);
    perron_status status =
        scores ? perron_generate(&(perron_recipe){"web", nodes, .seed = 1}, &graph, error)
               : PERRON_OUT_OF_MEMORY(error);
    const perron_subject subject = {.graph = graph};
    for (size_t e = 0; e < r->figure->plan->entrant_count && !status; e++) {
        status = r->out[e] ? PERRON_OK : time_entrant(r, &subject, e, scores, error);
    }
    perron_graph_free(graph);
    free(scores);
    return status;
}

static perron_status against_size(perron_figure *figure, perron_error *error) {
    size_t count = figure->plan->entrant_count;
    race r = {figure, limited(figure->plan, SIZE_SHARE * figure->plan->control.max_seconds),
              perron_allocate_zeroed(count, sizeof(size_t)),
              perron_allocate_zeroed(count, sizeof(bool)), count};
    perron_status status = r.sizes_done && r.out ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (uint32_t nodes = FEWEST_NODES; !status && r.running && nodes <= MOST_NODES; nodes *= 2) {
        status = time_size(&r, nodes, error);
    }
    for (size_t e = 0; e < count && !status; e++) {
        if (r.sizes_done[e] > 0) {
            perron_figure_series(figure, e, 1, "");
        }
    }
    free(r.sizes_done);
    free(r.out);
    perron_figure_say(figure,
                      "%s at α = 0.85 on the graphs of ‘perron generate web --seed 1’. A line ends "
                      "where the next run would pass %.2g s; --max-seconds raises that.",
                      figure->points ? "The time to converge, set-up included,"
                                     : "No solver converged",
                      r.control.max_seconds);
    return status;
}

const perron_figure_kind perron_size_figure = {"size", "Time against the size of the graph",
                                               PERRON_ONCE, against_size, size_columns};
