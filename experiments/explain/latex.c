#include "experiments/explain/latex.h"

#include <stdlib.h>
#include <string.h>

#include "experiments/report/markup.h"

const char perron_latex_opening[] =
    "\\documentclass{article}\n"
    "\\usepackage[margin=2.2cm]{geometry}\n"
    "\\usepackage{amsmath,graphicx}\n"
    "\\setlength{\\parindent}{0pt}\\setlength{\\parskip}{1ex}\\raggedright\n"
    "\\renewcommand{\\arraystretch}{1.3}\n"
    "% Centres a table, and shrinks it if it is wider than the page.\n"
    "\\newcommand{\\fit}[1]{\\nopagebreak\\begin{center}"
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{#1}\\end{center}}\n"
    "\\begin{document}\n";

const char perron_latex_closing[] = "\n\\end{document}\n";

size_t perron_latex_symbol(FILE *out, const char *words) {
    static const char *const symbols[][2] = {
        {"α", "\\alpha "}, {"−", "-"}, {"·", "\\cdot "}, {"←", "\\leftarrow "}, {"…", "\\ldots{}"},
    };
    for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
        if (strncmp(words, symbols[k][0], strlen(symbols[k][0])) == 0) {
            fputs(symbols[k][1], out);
            return strlen(symbols[k][0]);
        }
    }
    fputc(*words, out);
    return 1;
}

void perron_latex_item(FILE *out, const char *text, bool number) {
    if (!number) {
        fputs("\\text{", out);
        perron_markup_text(&perron_latex, out, text);
        fputs("}", out);
        return;
    }
    fputs(*text == '-' ? "\\ensuremath{-" : "\\ensuremath{", out);
    text += *text == '-';
    int length = (int)strcspn(text, "/e%");
    if (text[length] == '/') {
        fprintf(out, "\\frac{%.*s}{%s}}", length, text, text + length + 1);
    } else if (text[length] == 'e') {
        fprintf(out, "%.*s\\times10^{%ld}}", length, text, strtol(text + length + 1, NULL, 10));
    } else {
        fprintf(out, "%.*s%s}", length, text, text[length] ? "\\%" : "");
    }
}
