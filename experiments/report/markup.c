#include "experiments/report/markup.h"

#include <stdlib.h>
#include <string.h>

#include "experiments/compare/table.h"

struct perron_markup {
    const char *special; /* characters that are escaped */
    void (*escape)(FILE *out, char c);
    void (*number)(FILE *out, const char *text); /* NULL to write it as it is */
    const char *alpha;
    int columns; /* a printed page has no room for the notes */
    const char *before_title, *before_head, *before_body, *after_body;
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
    .columns = PERRON_RUN_COLUMNS,
    .before_title = "<div class=\"runs\"><table>\n<caption>",
    .before_head = "</caption>\n<thead>\n",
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
    .columns = PERRON_RUN_COLUMNS,
    .before_title = "Graph ",
    .before_head = ":\n\n",
    .before_body = "|---|---|--:|--:|--:|--:|--:|--:|--:|---|\n",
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
    .columns = PERRON_RUN_COLUMNS - 1,
    .before_title = "\\begin{table}[htbp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
                    "\\caption{",
    .before_head = ".}\n\\makebox[\\textwidth]{\\begin{tabular}{llrrrrrrr}\n\\hline\n",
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

static void write_row(const perron_markup *markup, FILE *out, const perron_cell *cells) {
    for (int k = 0; k < markup->columns; k++) {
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

void perron_markup_case(const perron_markup *markup, FILE *out, const perron_plan *plan,
                        const perron_run *runs) {
    perron_number_buffer alpha;
    fputs(markup->before_title, out);
    perron_markup_text(markup, out, runs->subject->name);
    fprintf(out, " at %s = %s, %s%s", markup->alpha, perron_format_exact(runs->alpha, &alpha),
            perron_case_terms(plan, runs).text, markup->before_head);
    perron_run_row row;
    for (int k = 0; k < PERRON_RUN_COLUMNS; k++) {
        row.cells[k] = perron_text(perron_run_columns[k].key);
    }
    write_row(markup, out, row.cells);
    fputs(markup->before_body, out);
    for (size_t e = 0; e < plan->entrant_count; e++) {
        perron_run_cells(&runs[e], &row);
        write_row(markup, out, row.cells);
    }
    fputs(markup->after_body, out);
}
