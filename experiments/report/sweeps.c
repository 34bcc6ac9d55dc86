/* The figures that time every solver again and again: against α, and against a graph's size. Each
 * solver goes on to harder problems until it has used up its share of the time limit. */
#include <math.h>
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "experiments/report/figure.h"
#include "io/write/number.h"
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

typedef struct alpha_list {
    const double *values;
    size_t count;
} alpha_list;

/* The least value above `last`; 1 ends the list. */
static double alpha_after(alpha_list list, double last) {
    double next = 1;
    for (size_t k = 0; k < list.count; k++) {
        next = list.values[k] > last ? fmin(next, list.values[k]) : next;
    }
    return next;
}

/* The plan's own values, if they are enough to draw a curve. */
static alpha_list alphas_to_study(const perron_plan *plan) {
    static const double usual[] = {PERRON_STUDY_ALPHAS};
    const alpha_list own = {plan->alphas, plan->alpha_count};
    double third = alpha_after(own, alpha_after(own, alpha_after(own, -1)));
    return third < 1 ? own : (alpha_list){usual, sizeof usual / sizeof *usual};
}

/* The table's run of this entrant at this α, if it has one that was meant to converge. */
static const perron_run *tabled_run(const perron_figure *figure, size_t e, double alpha) {
    const perron_plan *plan = figure->plan;
    for (size_t k = 0; k < plan->alpha_count && !plan->control.fixed_steps; k++) {
        if (plan->alphas[k] == alpha) {
            return &figure->runs[k * plan->entrant_count + e];
        }
    }
    return NULL;
}

/* What a solver has left for the values of α, and what its last point cost. */
typedef struct purse {
    double seconds;
    double last_alpha, last_passes, last_seconds;
    double growth; /* its passes go as this power of 1 ÷ (1 − α) */
} purse;

static void note_cost(purse *left, const perron_run *run) {
    double harder = (1 - left->last_alpha) / (1 - run->alpha);
    double growth = log(run->report.passes / left->last_passes) / log(harder);
    left->growth = isfinite(growth) ? fmin(fmax(growth, 0), 1) : 0;
    left->last_alpha = run->alpha;
    left->last_passes = run->report.passes;
    left->last_seconds = run->seconds;
}

/* Leaves the run refused if it is unlikely to finish: that would only spend the time. */
static perron_status time_if_affordable(const perron_plan *plan, perron_run *run, purse *left,
                                        double *scores, perron_error *error) {
    double harder = (1 - left->last_alpha) / (1 - run->alpha);
    if (left->last_seconds * pow(harder, left->growth) >= left->seconds) {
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
    const alpha_list alphas = alphas_to_study(figure->plan);
    purse left = {.seconds = allowed};
    size_t before = figure->points;
    perron_status status = PERRON_OK;
    perron_run run = {.alpha = -1};
    while (!status && alpha_after(alphas, run.alpha) < 1) {
        run = (perron_run){figure->runs[e].subject, figure->runs[e].entrant,
                           alpha_after(alphas, run.alpha)};
        const perron_run *tabled = tabled_run(figure, e, run.alpha);
        if (tabled) {
            run = *tabled;
        } else {
            status = time_if_affordable(figure->plan, &run, &left, scores, error);
        }
        if (!status && perron_run_converged(&run)) {
            double passes = perron_factorises(&run) ? NAN : run.report.passes;
            perron_figure_row(figure,
                              (perron_cell[]){perron_count(e + 1), perron_text(run.entrant->name),
                                              perron_real(run.alpha), perron_real(passes),
                                              perron_real(run.seconds)});
            note_cost(&left, &run);
        }
    }
    if (figure->points > before) {
        perron_figure_series(figure, e, 1, "");
    }
    return status;
}

/* Tells the script which values to mark on its axis. */
static void mark_alphas(perron_figure *figure, alpha_list alphas) {
    fputs("alphas = '", figure->script);
    double alpha = -1;
    while ((alpha = alpha_after(alphas, alpha)) < 1) {
        perron_number_buffer buffer;
        fprintf(figure->script, " %s", perron_format_exact(alpha, &buffer));
    }
    fputs("'\n", figure->script);
}

static perron_status against_alpha(perron_figure *figure, perron_error *error) {
    const perron_plan *plan = figure->plan;
    const perron_links *links = perron_graph_links(figure->graph);
    double share = (double)links->count / LINKS_FOR_WHOLE_LIMIT;
    double allowed =
        plan->control.max_seconds * fmin(fmax(share, LEAST_ALPHA_SHARE), MOST_ALPHA_SHARE);
    double *scores = perron_allocate(links->nodes, sizeof *scores);
    perron_status status = scores ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
    for (size_t e = 0; e < plan->entrant_count && !status; e++) {
        status = sweep_alpha(figure, e, allowed, scores, error);
    }
    free(scores);
    const alpha_list alphas = alphas_to_study(plan);
    mark_alphas(figure, alphas);
    perron_figure_say(figure, figure->points
                                  ? "The work and the time to converge, set-up included. The axis "
                                    "is logarithmic in 1 ÷ (1 − α)."
                                  : "No solver converged.");
    if (alphas.values != plan->alphas || plan->control.fixed_steps) {
        perron_figure_say(figure,
                          " Each solver had %.2g s for all its points, and its line ends where it "
                          "would not converge in that time; --max-seconds gives it more.",
                          allowed);
    }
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
