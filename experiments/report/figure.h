/* A figure is a CSV file, a gnuplot script that draws it, and a caption.
 *
 * Its kind's function measures, and writes rows, variables and the caption. The drawing is in
 * plots/NAME.gp. Gnuplot runs backticks in a script, so users' text goes only into the CSV. */
#ifndef PERRON_REPORT_FIGURE_H
#define PERRON_REPORT_FIGURE_H

#include "io/write/writer.h"
#include "perron/compare.h"
#include "perron/method.h"

typedef struct perron_curve perron_curve;

typedef struct perron_figure {
    const perron_comparison *comparison;
    const perron_plan *plan;
    const perron_run *runs;    /* of each entrant, on the figure's subject and α */
    const perron_graph *graph; /* that subject's */
    perron_curve **curves;     /* see curves.h; the figures on these runs share them */

    const perron_column *columns;
    perron_writer *data;
    FILE *script;
    char caption[1024];
    size_t points; /* rows to draw. With none, the caption says why there is no figure. */
    /* Each column's range of positive values, which the script gets as least_KEY and most_KEY. */
    double least[PERRON_MAX_COLUMNS], most[PERRON_MAX_COLUMNS];
} perron_figure;

typedef enum perron_figure_scope {
    PERRON_EACH_ALPHA, /* of each subject */
    PERRON_EACH_SUBJECT,
    PERRON_ONCE,
} perron_figure_scope;

typedef struct perron_figure_kind {
    const char *name;
    const char *title;
    perron_figure_scope scope;
    perron_status (*make)(perron_figure *figure, perron_error *error);
    const perron_column *columns;
} perron_figure_kind;

extern const perron_figure_kind perron_passes_figure, perron_seconds_figure, perron_settling_figure,
    perron_alpha_figure, perron_size_figure, perron_sparsity_figure, perron_top_figure,
    perron_degree_figure, perron_leaders_figure, perron_spectrum_figure, perron_condition_figure;

/* The values of α that the studies cover. plots/common.gp marks the same ones on its axis. */
#define PERRON_STUDY_ALPHAS 0.5, 0.7, 0.85, 0.95, 0.99, 0.999

/* Makes a figure whose first five members are set, and draws it as folder/STEM.svg and .png. */
perron_status perron_figure_make(perron_figure *figure, const perron_figure_kind *kind,
                                 const char *folder, const char *stem, perron_error *error);

void perron_figure_row(perron_figure *figure, const perron_cell *cells);
void perron_figure_set(perron_figure *figure, const char *variable, double value);

/* Adds to the caption. */
void perron_figure_say(perron_figure *figure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Has the script draw the entrant's rows, which number `points`. They begin with entrant + 1, as
 * the column "series". `remark` follows the name in the key. */
void perron_figure_series(perron_figure *figure, size_t entrant, size_t points, const char *remark);

/* Passes do not count a factorisation, so they say nothing of a run that lived by one. */
bool perron_factorises(const perron_run *run);

/* The equation of the figure's runs. Release it with perron_figure_unpose, after a failure too. */
perron_status perron_figure_pose(const perron_figure *figure, perron_equation *equation,
                                 perron_error *error);
void perron_figure_unpose(perron_equation *equation);

#endif
