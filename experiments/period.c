#include "experiments/period.h"

#include <stdlib.h>

typedef struct survey {
    const perron_links *links;
    bool *unseen; /* the members of the class in hand that the search has yet to reach */
    bool *member;
    uint32_t *queue;
    int64_t *distance; /* the length of some walk to the class's first member */
} survey;

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Searches against the links. Two walks with the same ends differ by a multiple of the period, and
 * those that the search meets are enough to pin it down. */
static uint32_t period_from(const survey *s, uint32_t first) {
    const perron_links *links = s->links;
    int64_t period = 0;
    size_t queued = 1;
    s->queue[0] = first;
    s->unseen[first] = false;
    for (size_t at = 0; at < queued; at++) {
        uint32_t i = s->queue[at];
        int64_t distance = s->distance[i] + (i != links->nodes - 1);
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            if (s->unseen[j]) {
                s->unseen[j] = false;
                s->distance[j] = distance;
                s->queue[queued++] = j;
            } else if (s->member[j]) {
                period = common_divisor(period, llabs(distance - s->distance[j]));
            }
        }
    }
    return (uint32_t)period;
}

uint32_t *perron_chain_periods(const perron_chain *chain) {
    const perron_links *links = perron_graph_links(chain->graph);
    const survey s = {links, perron_allocate_zeroed(links->nodes, sizeof(bool)),
                      perron_allocate_zeroed(links->nodes, sizeof(bool)),
                      perron_allocate(links->nodes, sizeof(uint32_t)),
                      perron_allocate_zeroed(links->nodes, sizeof(int64_t))};
    bool allocated = s.unseen && s.member && s.queue && s.distance;
    uint32_t *periods = allocated ? perron_allocate(chain->closed_count, sizeof *periods) : NULL;
    /* No link joins two closed classes, so the marks of one never confuse the next. */
    for (uint32_t c = 0; periods && c < chain->closed_count; c++) {
        perron_closed_class group = perron_chain_class(chain, c);
        for (uint32_t k = 0; k < group.size; k++) {
            s.unseen[group.members[k]] = s.member[group.members[k]] = true;
        }
        periods[c] = period_from(&s, group.members[0]);
    }
    free(s.unseen);
    free(s.member);
    free(s.queue);
    free(s.distance);
    return periods;
}
