#include "experiments/report/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/compare/measure.h"
#include "experiments/compare/table.h"

struct perron_markup {
    const char *special; /* characters that are escaped */
    void (*escape)(FILE *out, char c);
    void (*number)(FILE *out, const char *text); /* NULL to write it as it is */
    const char *alpha;
    bool notes; /* a printed page has no room for them */
    const char *before_title, *after_title, *before_head, *before_body, *after_body;
    /* Each column's alignment, which comes before the head or else before the body. */
    const char *left, *right;
    bool aligns_first;
    const char *before_row, *between_cells, *after_row;
};

static void escape_html(FILE *out, char c) {
    fprintf(out, "&#%d;", c);
}

static void escape_markdown(FILE *out, char c) {
    fprintf(out, "\\%c", c);
}

static void escape_latex(FILE *out, char c) {
    fprintf(out, strchr("#$%&_", c) ? "\\%c" : "\\texttt{\\char%d}", c);
}

static void number_in_latex(FILE *out, const char *text) {
    int digits = (int)strcspn(text, "e");
    if (text[digits] && strtod(text, NULL) != 0) {
        fprintf(out, "$%.*s\\times10^{%ld}$", digits, text, strtol(text + digits + 1, NULL, 10));
    } else {
        fprintf(out, "%.*s", digits, text);
    }
}

const perron_markup perron_html = {
    .special = "<>&\"'",
    .escape = escape_html,
    .alpha = "α",
    .notes = true,
    .before_title = "<div class=\"runs\"><table>\n<caption>",
    .after_title = "</caption>\n",
    .left = "",
    .right = "",
    .before_head = "<thead>\n",
    .before_body = "</thead>\n<tbody>\n",
    .after_body = "</tbody>\n</table></div>\n",
    .before_row = "<tr><td>",
    .between_cells = "</td><td>",
    .after_row = "</td></tr>\n",
};

const perron_markup perron_markdown = {
    .special = "\\`*_[]<>|&~$",
    .escape = escape_markdown,
    .alpha = "α",
    .notes = true,
    .before_title = "Graph ",
    .after_title = ":\n\n",
    .before_head = "",
    .left = "|---",
    .right = "|--:",
    .before_body = "|\n",
    .after_body = "\n",
    .before_row = "| ",
    .between_cells = " | ",
    .after_row = " |\n",
};

const perron_markup perron_latex = {
    .special = "#$%&_\\{}^~<>|",
    .escape = escape_latex,
    .number = number_in_latex,
    .alpha = "$\\alpha$",
    .before_title = "\\begin{table}[htbp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
                    "\\setlength{\\belowcaptionskip}{4pt}\\renewcommand{\\arraystretch}{1.15}\n"
                    "\\caption{",
    .after_title = ".}\n\\makebox[\\textwidth]{\\begin{tabular}{",
    .aligns_first = true,
    .left = "l",
    .right = "r",
    .before_head = "}\n\\hline\n",
    .before_body = "\\hline\n",
    .after_body = "\\hline\n\\end{tabular}}\n\\end{table}\n\n",
    .before_row = "",
    .between_cells = " & ",
    .after_row = " \\\\\n",
};

void perron_markup_text(const perron_markup *markup, FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (strchr(markup->special, *c)) {
            markup->escape(out, *c);
        } else {
            fputc((unsigned char)*c < ' ' ? ' ' : *c, out);
        }
    }
}

static const char *file_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++) {
        name = *c == '/' && c[1] && c[1] != '/' ? c + 1 : name;
    }
    return name;
}

void perron_markup_subject(const perron_markup *markup, FILE *out, const perron_plan *plan,
                           const perron_subject *subject) {
    const char *name = file_name(subject->name);
    size_t alike = 0;
    for (size_t s = 0; s < plan->subject_count; s++) {
        alike += strcmp(file_name(plan->subjects[s].name), name) == 0;
    }
    perron_markup_text(markup, out, alike > 1 ? subject->name : name);
}

/* A table has columns of words, then of numbers, and then perhaps one of notes. */
typedef struct shape {
    size_t words, numbers;
    bool notes;
} shape;

static void align(const perron_markup *markup, FILE *out, shape table) {
    for (size_t k = 0; k < table.words + table.numbers + table.notes; k++) {
        bool number = k >= table.words && k < table.words + table.numbers;
        fputs(number ? markup->right : markup->left, out);
    }
}

static void begin_head(const perron_markup *markup, FILE *out, shape table) {
    fputs(markup->after_title, out);
    align(markup, out, markup->aligns_first ? table : (shape){0});
    fputs(markup->before_head, out);
}

static void begin_body(const perron_markup *markup, FILE *out, shape table) {
    align(markup, out, markup->aligns_first ? (shape){0} : table);
    fputs(markup->before_body, out);
}

static void write_run_row(const perron_markup *markup, FILE *out, const perron_cell *cells) {
    for (int k = 0; k < PERRON_RUN_COLUMNS - !markup->notes; k++) {
        perron_number_buffer buffer;
        const char *text = perron_cell_spell(cells[k], &perron_run_columns[k], "", &buffer);
        fputs(k ? markup->between_cells : markup->before_row, out);
        if (cells[k].kind == PERRON_CELL_REAL && markup->number) {
            markup->number(out, text);
        } else {
            perron_markup_text(markup, out, text);
        }
    }
    fputs(markup->after_row, out);
}

static void write_alpha(const perron_markup *markup, FILE *out, double alpha) {
    perron_number_buffer buffer;
    fprintf(out, "%s = %s", markup->alpha, perron_format_exact(alpha, &buffer));
}

void perron_markup_case(const perron_markup *markup, FILE *out, const perron_plan *plan,
                        const perron_run *runs) {
    const shape table = {2, PERRON_RUN_COLUMNS - 3, markup->notes};
    fputs(markup->before_title, out);
    perron_markup_subject(markup, out, plan, runs->subject);
    fputs(" at ", out);
    write_alpha(markup, out, runs->alpha);
    fprintf(out, ", %s", perron_case_terms(plan, runs).text);
    begin_head(markup, out, table);
    perron_run_row row;
    for (int k = 0; k < PERRON_RUN_COLUMNS; k++) {
        row.cells[k] = perron_text(perron_run_columns[k].key);
    }
    write_run_row(markup, out, row.cells);
    begin_body(markup, out, table);
    for (size_t e = 0; e < plan->entrant_count; e++) {
        perron_run_cells(&runs[e], &row);
        write_run_row(markup, out, row.cells);
    }
    fputs(markup->after_body, out);
}

static void write_cost(FILE *out, const perron_plan *plan, const perron_run *run) {
    if (run->status || (!perron_run_converged(run) && !plan->control.fixed_steps)) {
        fputs(perron_run_status(run), out);
        return;
    }
    double ms = 1e3 * run->seconds;
    int decimals = (int)fmin(fmax(2 - floor(log10(ms)), 0), 4); /* for three digits */
    fprintf(out, "%.0f (%.*f)", run->report.passes, decimals, ms);
}

void perron_markup_overview(const perron_markup *markup, FILE *out, const perron_plan *plan,
                            const perron_run *runs) {
    const shape table = {1, plan->alpha_count};
    fputs(markup->before_title, out);
    perron_markup_subject(markup, out, plan, runs->subject);
    fputs(" in passes and, in parentheses, milliseconds with set-up", out);
    begin_head(markup, out, table);
    fprintf(out, "%ssolver", markup->before_row);
    for (size_t a = 0; a < plan->alpha_count; a++) {
        fputs(markup->between_cells, out);
        write_alpha(markup, out, plan->alphas[a]);
    }
    fputs(markup->after_row, out);
    begin_body(markup, out, table);
    for (size_t e = 0; e < plan->entrant_count; e++) {
        fputs(markup->before_row, out);
        perron_markup_text(markup, out, plan->entrants[e].name);
        for (size_t a = 0; a < plan->alpha_count; a++) {
            fputs(markup->between_cells, out);
            write_cost(out, plan, &runs[a * plan->entrant_count + e]);
        }
        fputs(markup->after_row, out);
    }
    fputs(markup->after_body, out);
}
