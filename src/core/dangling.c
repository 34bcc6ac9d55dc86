#include "core/dangling.h"

#include "core/operator.h"
#include "core/vector.h"

double perron_jump_rate(const perron_equation *equation, const double *x) {
    return equation->alpha * perron_spread(equation, x).dangling + (1 - equation->alpha);
}

void perron_mix_dangling(const perron_equation *equation, const double *x_u, double *x) {
    double rate = perron_jump_rate(equation, x);
    double kept = rate > 0 ? (1 - equation->alpha) / rate : 1;
    perron_combine(equation, kept, x, 1 - kept, x_u, x);
}

void perron_unmix_dangling(const perron_equation *equation, const double *x_u, double *x) {
    double along_u = equation->alpha * perron_spread(equation, x).dangling;
    perron_combine(equation, 1, x, -along_u / perron_jump_rate(equation, x_u), x_u, x);
    perron_normalise(equation, x, x);
}
