/* Runs gnuplot: without a shell, and without the user's start-up files. */
#ifndef PERRON_REPORT_GNUPLOT_H
#define PERRON_REPORT_GNUPLOT_H

#include "perron/status.h"

/* The first of what gnuplot printed. */
typedef struct perron_gnuplot_words {
    char text[512];
} perron_gnuplot_words;

perron_status perron_gnuplot_version(perron_gnuplot_words *version, perron_error *error);

/* Runs STEM.gp in `folder`, to make STEM.svg and STEM.png side by side. */
perron_status perron_gnuplot_draw(const char *folder, const char *stem, perron_error *error);

#endif
