/* The pieces of an explanation in LaTeX. */
#ifndef PERRON_EXPERIMENTS_EXPLAIN_LATEX_H
#define PERRON_EXPERIMENTS_EXPLAIN_LATEX_H

#include <stdbool.h>
#include <stdio.h>

extern const char perron_latex_opening[], perron_latex_closing[];

/* Writes the first symbol of our own words, and returns the bytes that it took. */
size_t perron_latex_symbol(FILE *out, const char *words);

/* Writes a decimal or a fraction, or else users' text, in a form that mathematics may hold too. */
void perron_latex_item(FILE *out, const char *text, bool number);

#endif
