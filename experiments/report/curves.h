/* How each run's error fell. */
#ifndef PERRON_REPORT_CURVES_H
#define PERRON_REPORT_CURVES_H

#include "experiments/report/figure.h"

typedef struct perron_curve_point {
    uint64_t iteration;
    double passes, seconds, error, bound;
} perron_curve_point;

enum {
    PERRON_CURVE_POINTS = 512
};

struct perron_curve {
    perron_curve_point points[PERRON_CURVE_POINTS]; /* evenly thinned, the last always kept */
    size_t count;                                   /* 0 if the run has no curve */
    bool ladder;  /* each point is a run of its own, to a finer tolerance than the one before */
    bool settled; /* the top places were right from `settling` on */
    perron_curve_point settling;
};

/* Makes *figure->curves, one for each entrant, unless they are there. Their owner frees them. */
perron_status perron_find_curves(const perron_figure *figure, perron_error *error);

/* The factor by which a pass cut the error, over the later half of the curve; or NaN. */
double perron_curve_rate(const perron_curve *curve);

#endif
