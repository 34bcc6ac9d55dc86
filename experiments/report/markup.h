/* The comparison's table in HTML, Markdown and LaTeX. */
#ifndef PERRON_REPORT_MARKUP_H
#define PERRON_REPORT_MARKUP_H

#include <stdio.h>

#include "perron/compare.h"

typedef struct perron_markup perron_markup;
extern const perron_markup perron_html, perron_markdown, perron_latex;

/* Writes users' text so that it stays text. */
void perron_markup_text(const perron_markup *markup, FILE *out, const char *text);

/* Writes the runs on one subject at one α, under a line that says what they are. */
void perron_markup_case(const perron_markup *markup, FILE *out, const perron_plan *plan,
                        const perron_run *runs);

#endif
