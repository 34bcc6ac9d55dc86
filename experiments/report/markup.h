/* The comparison's tables in HTML, Markdown and LaTeX. */
#ifndef PERRON_REPORT_MARKUP_H
#define PERRON_REPORT_MARKUP_H

#include <stdio.h>

#include "perron/compare.h"

typedef struct perron_markup perron_markup;
extern const perron_markup perron_html, perron_markdown, perron_latex;

/* Writes users' text so that it stays text. */
void perron_markup_text(const perron_markup *markup, FILE *out, const char *text);

/* Writes a subject's name without its folder, unless another subject would then have the same. */
void perron_markup_subject(const perron_markup *markup, FILE *out, const perron_plan *plan,
                           const perron_subject *subject);

typedef void perron_markup_table(const perron_markup *markup, FILE *out, const perron_plan *plan,
                                 const perron_run *runs);

/* Writes the runs on one subject at one α, under a line that says what they are. */
perron_markup_table perron_markup_case;

/* Writes the cost of all the runs on one subject, with a column for each α. */
perron_markup_table perron_markup_overview;

#endif
