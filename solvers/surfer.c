/* The random surfer, played out: follow a link with chance α, otherwise jump along v, and count the
 * visits to each node.
 *
 * An iteration is as many steps as there are links, which counts as a pass. The error falls as
 * 1 ÷ √steps, so each further digit costs a hundred times the work: it never wins, but it is where
 * the equation comes from. The bound is proved, as for any method, and is no confidence interval.
 */
#include "solvers/surfer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "core/rows.h"

typedef struct surfer {
    uint64_t seed;
    perron_rows out; /* row j lists where j's links lead, with running totals of their weights */
    double *teleport, *dangling; /* room for running totals */
    const double *v, *u;         /* those totals, or NULL where the vector is uniform */
    perron_random random;
} surfer;

static perron_status list_out_links(const perron_links *links, perron_rows *out,
                                    perron_error *error) {
    uint32_t *target = perron_allocate(links->count, sizeof *target);
    if (!target) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < links->nodes; i++) {
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            target[k] = i;
        }
    }
    const perron_edges reversed = {links->nodes, links->count, target, links->source,
                                   links->weight};
    bool sorted = perron_rows_sort(&reversed, false, NULL, out);
    free(target);
    for (uint32_t j = 0; sorted && out->weight && j < links->nodes; j++) {
        for (uint64_t k = out->start[j] + 1; k < out->start[j + 1]; k++) {
            out->weight[k] += out->weight[k - 1];
        }
    }
    return sorted ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

static perron_status analyse(const perron_setup *setup, void **state, perron_error *error) {
    surfer *s = *state = calloc(1, sizeof *s);
    if (!s || !(s->teleport = perron_allocate(setup->links->nodes, sizeof(double))) ||
        !(s->dangling = perron_allocate(setup->links->nodes, sizeof(double)))) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    s->seed = setup->settings.seed;
    return list_out_links(setup->links, &s->out, error);
}

/* Returns `totals`, filled with the vector's running totals, or NULL if it is uniform. */
static const double *accumulate(perron_distribution vector, uint32_t n, double *totals) {
    for (uint32_t i = 0; vector.values && i < n; i++) {
        totals[i] = (i ? totals[i - 1] : 0) + vector.values[i];
    }
    return vector.values ? totals : NULL;
}

/* One of `count` choices, by their running totals, or evenly if those are NULL. */
static uint32_t choose(perron_random *random, const double *totals, uint32_t count) {
    if (!totals) {
        return perron_random_below(random, count);
    }
    double point = perron_random_unit(random) * totals[count - 1];
    uint32_t low = 0;
    for (; count > 1; count -= count / 2) {
        low += totals[low + count / 2 - 1] <= point ? count / 2 : 0;
    }
    return low;
}

static uint32_t follow_a_link(const perron_rows *out, perron_random *random, uint32_t from) {
    uint64_t first = out->start[from];
    uint32_t degree = (uint32_t)(out->start[from + 1] - first);
    return out->source[first + choose(random, out->weight ? out->weight + first : NULL, degree)];
}

uint32_t perron_surfer_start(void *state, const perron_equation *equation) {
    surfer *s = state;
    uint32_t n = equation->links->nodes;
    s->v = accumulate(equation->teleport, n, s->teleport);
    s->u = accumulate(equation->dangling, n, s->dangling);
    s->random = (perron_random){s->seed};
    return choose(&s->random, s->v, n);
}

perron_move perron_surfer_step(void *state, const perron_equation *equation, uint32_t *at) {
    surfer *s = state;
    bool jumps = perron_random_unit(&s->random) >= equation->alpha;
    if (jumps || equation->links->share[*at] == 0) {
        *at = choose(&s->random, jumps ? s->v : s->u, equation->links->nodes);
        return jumps ? PERRON_MOVE_JUMP : PERRON_MOVE_DANGLING;
    }
    *at = follow_a_link(&s->out, &s->random, *at);
    return PERRON_MOVE_LINK;
}

static perron_status run(void *state, const perron_equation *equation, double *visits,
                         perron_monitor *monitor, perron_error *error) {
    (void)error;
    const perron_links *links = equation->links;
    uint32_t at = perron_surfer_start(state, equation);
    memset(visits, 0, links->nodes * sizeof *visits);
    uint64_t steps = 0;
    do {
        for (uint64_t end = steps + (links->count ? links->count : 1); steps < end; steps++) {
            visits[at]++;
            perron_surfer_step(state, equation, &at);
        }
    } while (perron_monitor_next(monitor, visits, sqrt(links->nodes / (double)steps), 1));
    return PERRON_OK;
}

static void destroy(void *state) {
    surfer *s = state;
    free(s->out.start);
    free(s->out.source);
    free(s->out.weight);
    free(s->teleport);
    free(s->dangling);
    free(s);
}

const perron_method perron_surfer_method = {
    .name = "surfer",
    .summary = "a simulated random surfer (Monte Carlo), good for two or three digits",
    .traits = PERRON_RANDOM,
    .analyse = analyse,
    .run = run,
    .destroy = destroy,
};
