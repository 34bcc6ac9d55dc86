/* Lays out the report: which figures it has, what its files are called, and its page. */
#include <stdlib.h>

#include "experiments/compare/measure.h"
#include "experiments/compare/table.h"
#include "experiments/embedded.h"
#include "experiments/examples/name.h"
#include "experiments/memory_text.h"
#include "experiments/report/figure.h"
#include "experiments/report/folder.h"
#include "experiments/report/gnuplot.h"
#include "experiments/report/markup.h"
#include "experiments/report/provenance.h"
#include "io/write/output.h"
#include "perron/lab_report.h"
#include "perron/read.h"

extern const perron_embedded perron_report_files[];

/* In the order of the page. A new figure is a line here, a kind, and a file in plots/. */
static const perron_figure_kind *const kinds[] = {
    &perron_passes_figure,    &perron_seconds_figure, &perron_settling_figure,
    &perron_alpha_figure,     &perron_top_figure,     &perron_leaders_figure,
    &perron_sparsity_figure,  &perron_degree_figure,  &perron_spectrum_figure,
    &perron_condition_figure, &perron_size_figure,    NULL,
};

static const char *const figure_endings[] = {"svg", "png", "csv", "gp", NULL};

enum {
    PAGE,
    RESULTS,
    LATEX,
    MARKDOWN,
    PROVENANCE,
    FIXED_FILES,
};
static const char *const fixed_files[FIXED_FILES] = {"index.html", "results.csv", "table.tex",
                                                     "table.md", "provenance.txt"};

/* Where a figure belongs: a subject, and one of the plan's values of α. */
typedef struct place {
    size_t subject, alpha;
} place;

typedef struct stem {
    char text[128];
} stem;

/* The last part of a path or an example's name, up to its first dot, as far as it is plain. */
static stem subject_stem(const char *name) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    for (const char *c = name; *c; c++) {
        name = (*c == '/' || *c == ':') && c[1] ? c + 1 : name;
    }
    name += strspn(name, "-");
    int length = (int)strspn(name, plain);
    stem made = {"graph"};
    if (length > 0) {
        snprintf(made.text, sizeof made.text, "%.*s", length < 40 ? length : 40, name);
    }
    return made;
}

/* Such as "2-campus-error-passes". Numbers appear only where there are several to tell apart. */
static stem figure_stem(const perron_plan *plan, const perron_figure_kind *kind, place at) {
    stem made;
    char number[24] = "";
    char alpha[32] = "";
    if (plan->subject_count > 1) {
        snprintf(number, sizeof number, "%zu-", at.subject + 1);
    }
    if (plan->alpha_count > 1 && kind->scope == PERRON_EACH_ALPHA) {
        snprintf(alpha, sizeof alpha, "-%.16g", plan->alphas[at.alpha]);
    }
    if (kind->scope == PERRON_ONCE) {
        snprintf(made.text, sizeof made.text, "%s", kind->name);
    } else {
        snprintf(made.text, sizeof made.text, "%s%.40s-%s%s", number,
                 subject_stem(plan->subjects[at.subject].name).text, kind->name, alpha);
    }
    return made;
}

static perron_status check_figures(const perron_plan *plan, place at, const char *folder,
                                   perron_error *error) {
    perron_status status = PERRON_OK;
    for (const perron_figure_kind *const *kind = kinds; *kind; kind++) {
        for (const char *const *ending = figure_endings; *ending && !status; ending++) {
            char name[sizeof(stem) + 8];
            snprintf(name, sizeof name, "%s.%s", figure_stem(plan, *kind, at).text, *ending);
            status = perron_folder_check_name(folder, name, error);
        }
    }
    return status;
}

perron_status perron_lab_report_check(const perron_plan *plan, const char *folder,
                                      perron_error *error) {
    perron_status status = perron_folder_check(folder, error);
    for (int k = 0; k < FIXED_FILES && !status; k++) {
        status = perron_folder_check_name(folder, fixed_files[k], error);
    }
    size_t alphas = plan->alpha_count ? plan->alpha_count : 1;
    for (size_t k = 0; k < plan->subject_count * alphas && !status; k++) {
        status = check_figures(plan, (place){k / alphas, k % alphas}, folder, error);
    }
    return status ? status : perron_gnuplot_version(&(perron_gnuplot_words){""}, error);
}

typedef struct report {
    const perron_comparison *comparison;
    const perron_plan *plan;
    perron_path draft;
    perron_path paths[FIXED_FILES];
    perron_output files[FIXED_FILES]; /* but for the results, which have a writer */
    FILE *page;
} report;

static const perron_run *runs_at(const report *r, place at) {
    size_t count = 0;
    return perron_comparison_runs(r->comparison, &count) +
           (at.subject * r->plan->alpha_count + at.alpha) * r->plan->entrant_count;
}

static void show_figure(FILE *page, const perron_figure *figure, const perron_figure_kind *kind,
                        const char *name) {
    fprintf(page, "<figure class=\"%s\">\n", kind->name);
    if (figure->points) {
        fprintf(page, "<img src=\"%s.svg\" alt=\"%s\">\n", name, kind->title);
    }
    fprintf(page, "<figcaption><b>%s.</b> ", kind->title);
    perron_markup_text(&perron_html, page, figure->caption);
    fputs(" <span>", page);
    for (const char *const *ending = figure_endings; figure->points && *ending; ending++) {
        fprintf(page, " <a href=\"%s.%s\">.%s</a>", name, *ending, *ending);
    }
    fputs("</span></figcaption>\n</figure>\n", page);
}

static perron_status add_figures(const report *r, perron_figure_scope scope, place at,
                                 perron_error *error) {
    const perron_control *control = &r->plan->control;
    const perron_run *runs = runs_at(r, at);
    perron_curve *curves = NULL;
    perron_status status = PERRON_OK;
    fputs("<div class=\"figures\">\n", r->page);
    for (const perron_figure_kind *const *kind = kinds; *kind && !status; kind++) {
        if (control->cancelled && control->cancelled(control->context)) {
            status = PERRON_FAIL(error, PERRON_CANCELLED, "cancelled");
        } else if ((*kind)->scope == scope) {
            const stem name = figure_stem(r->plan, *kind, at);
            perron_announce(r->plan, "drawing %s", name.text);
            perron_figure figure = {r->comparison, r->plan, runs, runs->subject->graph, &curves};
            status = perron_figure_make(&figure, *kind, r->draft.text, name.text, error);
            show_figure(r->page, &figure, *kind, name.text);
        }
    }
    fputs("</div>\n", r->page);
    free(curves);
    return status;
}

static void add_table(const report *r, perron_markup_table *write, place at) {
    write(&perron_html, r->page, r->plan, runs_at(r, at));
    write(&perron_latex, r->files[LATEX].stream, r->plan, runs_at(r, at));
    write(&perron_markdown, r->files[MARKDOWN].stream, r->plan, runs_at(r, at));
}

static perron_status add_subject(const report *r, size_t s, perron_error *error) {
    const perron_subject *subject = &r->plan->subjects[s];
    fprintf(r->page, "<h2 id=\"graph-%zu\">", s + 1);
    perron_markup_subject(&perron_html, r->page, r->plan, subject);
    fputs("</h2>\n<p>", r->page);
    const perron_example *example = NULL;
    const char *name = perron_example_name(subject->name);
    if (name && !perron_example_find(name, &example, NULL)) {
        fprintf(r->page, "Built in: %s. ", example->summary);
    }
    perron_markup_text(&perron_html, r->page, perron_summarise(subject->graph, NULL).text);
    fputs(".</p>\n", r->page);
    if (r->plan->alpha_count > 1) {
        fputs("<section class=\"overview\">\n", r->page);
        add_table(r, perron_markup_overview, (place){s, 0});
        fputs("</section>\n", r->page);
    }
    perron_status status = PERRON_OK;
    for (place at = {s, 0}; at.alpha < r->plan->alpha_count && !status; at.alpha++) {
        add_table(r, perron_markup_case, at);
        status = add_figures(r, PERRON_EACH_ALPHA, at, error);
    }
    return status ? status : add_figures(r, PERRON_EACH_SUBJECT, (place){s, 0}, error);
}

static void begin_page(const report *r) {
    fprintf(r->page,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>PageRank solvers compared</title>\n<style>\n%s</style>\n"
            "<h1>PageRank solvers compared</h1>\n<nav>\n",
            perron_embedded_find(perron_report_files, "page")->text);
    for (size_t s = 0; s < r->plan->subject_count; s++) {
        fprintf(r->page, "<a href=\"#graph-%zu\">", s + 1);
        perron_markup_subject(&perron_html, r->page, r->plan, &r->plan->subjects[s]);
        fputs("</a>\n", r->page);
    }
    fprintf(
        r->page,
        "<a href=\"#size\">Size</a>\n<a href=\"#repeat\">To repeat this</a>\n</nav>\n"
        "<p>The <i>error</i> is the 1-norm distance to a reference refined in extended "
        "precision, and the <i>bound</i> is what the solver proved without it. A <i>pass</i> "
        "touches each link once. Times are medians. The tables are also in "
        "<a href=\"%s\">CSV</a>, <a href=\"%s\">LaTeX</a> and <a href=\"%s\">Markdown</a>.</p>\n",
        fixed_files[RESULTS], fixed_files[LATEX], fixed_files[MARKDOWN]);
}

static perron_status add_provenance(const report *r, char *const *command, perron_error *error) {
    perron_memory_text lines;
    perron_status status = perron_memory_text_open(&lines, error);
    if (status) {
        return status;
    }
    status = perron_write_provenance(lines.stream, r->plan, command, error);
    if (!(status = perron_memory_text_close(&lines, status, error))) {
        fputs(lines.text, r->files[PROVENANCE].stream);
        fputs("<h2 id=\"repeat\">To repeat this</h2>\n<pre>", r->page);
        for (char *rest = lines.text; rest && *rest;) {
            perron_markup_text(&perron_html, r->page, strsep(&rest, "\n"));
            fputc('\n', r->page);
        }
        fputs("</pre>\n</html>\n", r->page);
    }
    free(lines.text);
    return status;
}

static perron_status write_results(const report *r, perron_error *error) {
    perron_writer *writer = NULL;
    perron_status status =
        perron_writer_open(r->paths[RESULTS].text, PERRON_WRITE_CSV, &writer, error);
    if (!status) {
        perron_write_comparison(writer, r->comparison);
    }
    return perron_writer_close(writer, status, error);
}

static perron_status fill(report *r, char *const *command, perron_error *error) {
    perron_status status = PERRON_OK;
    r->page = r->files[PAGE].stream;
    begin_page(r);
    for (size_t s = 0; s < r->plan->subject_count && !status; s++) {
        status = add_subject(r, s, error);
    }
    fputs("<h2 id=\"size\">Size</h2>\n", r->page);
    if (status || (status = add_figures(r, PERRON_ONCE, (place){0, 0}, error))) {
        return status;
    }
    return add_provenance(r, command, error);
}

perron_status perron_lab_report_write(const perron_comparison *comparison, const char *folder,
                                      char *const *command, perron_error *error) {
    report r = {comparison, perron_comparison_plan(comparison)};
    perron_status status = perron_lab_report_check(r.plan, folder, error);
    if (status || (status = perron_draft_open(folder, &r.draft, error))) {
        return status;
    }
    for (int k = 0; k < FIXED_FILES && !status; k++) {
        r.paths[k] = perron_path_in(r.draft.text, "%s", fixed_files[k]);
        status = k == RESULTS ? write_results(&r, error)
                              : perron_output_open(r.paths[k].text, &r.files[k], error);
    }
    if (!status) {
        status = fill(&r, command, error);
    }
    for (int k = 0; k < FIXED_FILES; k++) {
        status = perron_output_close(&r.files[k], status, error);
    }
    return perron_draft_close(folder, &r.draft, status, error);
}
