#include "experiments/report/figure.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "core/problem.h"
#include "experiments/embedded.h"
#include "experiments/report/folder.h"
#include "experiments/report/gnuplot.h"
#include "io/write/output.h"
#include "perron/solvers.h"

extern const perron_embedded perron_report_files[];

enum {
    STYLES = 16, /* in plots/common.gp */
    MARKS = 7,   /* on a long curve */
};

void perron_figure_row(perron_figure *figure, const perron_cell *cells) {
    perron_write_row(figure->data, cells);
    figure->points++;
    for (size_t k = 0; figure->columns[k].key; k++) {
        double value = cells[k].kind == PERRON_CELL_REAL    ? cells[k].real
                       : cells[k].kind == PERRON_CELL_COUNT ? (double)cells[k].count
                                                            : 0;
        if (value > 0) {
            figure->least[k] = figure->most[k] > 0 ? fmin(figure->least[k], value) : value;
            figure->most[k] = fmax(figure->most[k], value);
        }
    }
}

void perron_figure_set(perron_figure *figure, const char *variable, double value) {
    fprintf(figure->script, "%s = real(%.15g)\n", variable, value);
}

void perron_figure_say(perron_figure *figure, const char *format, ...) {
    size_t used = strlen(figure->caption);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(figure->caption + used, sizeof figure->caption - used, format, arguments);
    va_end(arguments);
}

/* A method's place in the table is its style, in every report. Other entrants, such as a second
 * setting of one method, take in turn the styles that are left. */
static size_t own_style(const perron_plan *plan, size_t entrant) {
    const perron_method *method = plan->entrants[entrant].method;
    for (size_t e = 0; e < entrant; e++) {
        if (plan->entrants[e].method == method) {
            return STYLES;
        }
    }
    for (size_t m = 0; m < STYLES && perron_methods()[m]; m++) {
        if (perron_methods()[m] == method) {
            return m;
        }
    }
    return STYLES;
}

static size_t style_of(const perron_plan *plan, size_t entrant) {
    bool taken[STYLES + 1] = {false};
    size_t ahead = 0;
    for (size_t e = 0; e < plan->entrant_count; e++) {
        size_t style = own_style(plan, e);
        if (e == entrant && style < STYLES) {
            return style;
        }
        taken[style] = true;
        ahead += e < entrant && style == STYLES;
    }
    for (size_t style = 0; style < STYLES; style++) {
        if (!taken[style] && ahead-- == 0) {
            return style;
        }
    }
    return STYLES + ahead; /* the script repeats the styles, with dashes */
}

void perron_figure_series(perron_figure *figure, size_t entrant, size_t points,
                          const char *remark) {
    fprintf(figure->script, "count = count + 1; series[count] = %zu; style[count] = %zu; ",
            entrant + 1, style_of(figure->plan, entrant));
    fprintf(figure->script, "spacing[count] = %zu; name[count] = '",
            points > 2 * (size_t)MARKS ? points / MARKS : 1);
    for (const char *c = figure->plan->entrants[entrant].name; *c; c++) {
        bool plain =
            (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || strchr("0123456789 +-.:=_", *c);
        fputc(plain ? *c : '?', figure->script);
    }
    fprintf(figure->script, "%s'\n", remark);
}

bool perron_factorises(const perron_run *run) {
    const perron_method *method = run->entrant->method;
    return (method->traits & PERRON_NO_ITERATES) && method != perron_methods()[0] &&
           (method->factor || run->report.passes <= (double)run->report.iterations);
}

perron_status perron_figure_pose(const perron_figure *figure, perron_equation *equation,
                                 perron_error *error) {
    perron_problem problem = figure->runs->subject->problem;
    problem.alpha = figure->runs->alpha;
    size_t nodes = perron_graph_nodes(figure->graph);
    double *room = perron_allocate(3 * nodes, sizeof *room);
    *equation = (perron_equation){.links = perron_graph_links(figure->graph), .scratch = room};
    return room ? perron_pose(figure->graph, &problem,
                              &(perron_jump_vectors){room + nodes, room + 2 * nodes}, equation,
                              error)
                : PERRON_OUT_OF_MEMORY(error);
}

void perron_figure_unpose(perron_equation *equation) {
    free(equation->scratch);
}

static void begin_script(const perron_figure *figure, const char *stem) {
    fprintf(figure->script,
            "# Draws %s.csv. Needs gnuplot 5.4:\n"
            "#     gnuplot -e \"format = 'png'\" %s.gp\n"
            "stem = '%s'\n"
            "count = 0; room = %zu\n"
            "array series[room]; array style[room]; array spacing[room]; array name[room]\n",
            stem, stem, stem, figure->plan->entrant_count);
}

static void end_script(const perron_figure *figure, const perron_figure_kind *kind) {
    for (size_t k = 0; kind->columns[k].key; k++) {
        const char *key = kind->columns[k].key;
        bool any = figure->most[k] > 0;
        fprintf(figure->script, "least_%s = %e; most_%s = %e\n", key, any ? figure->least[k] : 1,
                key, any ? figure->most[k] : 1);
    }
    fprintf(figure->script, "\n%s\n%s", perron_embedded_find(perron_report_files, "common")->text,
            perron_embedded_find(perron_report_files, kind->name)->text);
}

perron_status perron_figure_make(perron_figure *figure, const perron_figure_kind *kind,
                                 const char *folder, const char *stem, perron_error *error) {
    const perron_path data_path = perron_path_in(folder, "%s.csv", stem);
    const perron_path script_path = perron_path_in(folder, "%s.gp", stem);
    perron_output script = {0};
    perron_status status = perron_output_open(script_path.text, &script, error);
    if (!status &&
        !(status = perron_writer_open(data_path.text, PERRON_WRITE_CSV, &figure->data, error))) {
        figure->script = script.stream;
        figure->columns = kind->columns;
        begin_script(figure, stem);
        perron_write_table(figure->data, "points", kind->columns);
        status = kind->make(figure, error);
        perron_write_end(figure->data);
        end_script(figure, kind);
    }
    bool empty = !status && figure->points == 0;
    status = perron_writer_close(figure->data, empty ? PERRON_CANCELLED : status, error);
    status = perron_output_close(&script, status, error);
    if (empty) {
        return PERRON_OK; /* its files have been discarded */
    }
    return status ? status : perron_gnuplot_draw(folder, stem, error);
}
