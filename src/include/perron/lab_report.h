/* A comparison as a folder: a page, figures by gnuplot, their numbers, and tables for a paper.
 * See docs/compare.md. */
#ifndef PERRON_LAB_REPORT_H
#define PERRON_LAB_REPORT_H

#include "perron/compare.h"

PERRON_BEGIN_DECLS

/* Fails if gnuplot is missing, if the folder cannot be written, or if the report would replace a
 * file that no report wrote. Call it before a long comparison; it changes nothing. */
perron_status perron_lab_report_check(const perron_plan *plan, const char *folder,
                                      perron_error *error);

/* Makes the further measurements that the figures need, within limits that follow the plan's, and
 * writes folder/index.html and the rest. An earlier report is replaced only when this one is
 * complete. `command` holds the words that would repeat it, ending in NULL; it may be NULL. */
perron_status perron_lab_report_write(const perron_comparison *comparison, const char *folder,
                                      char *const *command, perron_error *error);

PERRON_END_DECLS
#endif
