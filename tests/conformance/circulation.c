#include "circulation.h"

#include "checks.h"

void circulate(specimen *s, perron_random *random, uint32_t first, uint32_t size, uint32_t length,
               double flow) {
    uint32_t start = first + perron_random_below(random, size);
    for (uint32_t from = start; length > 0; length--) {
        uint32_t to = length > 1 ? first + perron_random_below(random, size) : start;
        specimen_link(s, from, to, flow);
        from = to;
    }
}

long double *circulation_finish(specimen *s) {
    s->weighted = true;
    s->problem.alpha = 1;
    long double *x = room_for(s->nodes, sizeof *x);
    long double total = 0;
    for (size_t k = 0; k < s->count; k++) {
        x[s->source[k]] += s->weight[k];
        total += s->weight[k];
    }
    for (size_t k = 0; k < s->count; k++) {
        s->weight[k] /= (double)x[s->source[k]];
    }
    for (uint32_t i = 0; i < s->nodes; i++) {
        x[i] /= total;
    }
    return x;
}
