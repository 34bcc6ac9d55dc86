/* Products with the Google matrix and with I − αP. */
#include "core/operator.h"

#include <string.h>

#include "core/reach.h"
#include "core/vector.h"

typedef struct product {
    const perron_equation *equation;
    const double *x;
    double *out;
    perron_mass mass;
} product;

static perron_totals spread_range(const void *context, uint32_t begin, uint32_t end) {
    const product *job = context;
    return perron_spread_range(job->x + begin, job->equation->links->share + begin,
                               job->equation->scratch + begin, end - begin);
}

perron_mass perron_spread(const perron_equation *equation, const double *x) {
    uint32_t nodes = equation->links->nodes;
    const product job = {.equation = equation, .x = x};
    perron_totals totals = perron_team_loop(equation->team, nodes, nodes, spread_range, &job);
    if (equation->reach) {
        perron_reach_from(equation->reach, equation->scratch, nodes);
    }
    return (perron_mass){totals.sum[0], totals.sum[1]};
}

typedef struct row_loop {
    perron_loop *loop;
    const void *context;
    uint32_t nodes;
} row_loop;

static perron_totals batch_range(const void *context, uint32_t begin, uint32_t end) {
    const row_loop *rows = context;
    uint64_t last = (uint64_t)end * PERRON_ROW_BATCH;
    return rows->loop(rows->context, begin * PERRON_ROW_BATCH,
                      last < rows->nodes ? (uint32_t)last : rows->nodes);
}

perron_totals perron_over_rows(const perron_equation *equation, perron_loop *loop,
                               const void *context) {
    const perron_links *links = equation->links;
    uint32_t batches =
        (uint32_t)(((uint64_t)links->nodes + PERRON_ROW_BATCH - 1) / PERRON_ROW_BATCH);
    return perron_team_loop(equation->team, batches, links->count + 4ULL * links->nodes,
                            batch_range, &(row_loop){loop, context, links->nodes});
}

static void sum_batch(const perron_equation *e, uint32_t begin, uint32_t count, double *out) {
    if (!perron_reaches(e->reach, begin)) {
        memset(out, 0, count * sizeof *out);
        return;
    }
    perron_fetch_sources(e->links, e->scratch, sizeof *e->scratch, begin, begin + count);
    if (e->row_order) {
        perron_sum_batch(e->links, e->scratch, e->row_order, begin, out);
    } else {
        perron_sum_range(e->links, e->scratch, begin, count, out);
    }
}

uint32_t perron_google_rows(const perron_equation *equation, perron_mass mass, uint32_t begin,
                            uint32_t end, double *restrict out) {
    const perron_equation e = *equation;
    uint32_t count = end - begin < PERRON_ROW_BATCH ? end - begin : PERRON_ROW_BATCH;
    sum_batch(&e, begin, count, out);
    double along_u = e.alpha * mass.dangling;
    double along_v = (1 - e.alpha) * mass.total;
    for (size_t r = 0, i = begin; r < count; r++, i++) {
        out[r] = e.alpha * out[r] +
                 (along_u * perron_at(e.dangling, i) + along_v * perron_at(e.teleport, i));
    }
    return count;
}

static perron_totals google_range(const void *context, uint32_t begin, uint32_t end) {
    const product *job = context;
    double change = 0;
    for (uint32_t i = begin, count = 0; i < end; i += count) {
        count = perron_google_rows(job->equation, job->mass, i, end, job->out + i);
        change += perron_distance_range(job->out + i, job->x + i, count);
    }
    return (perron_totals){{change}};
}

double perron_apply_google(const perron_equation *equation, const double *x, double *out) {
    const product job = {equation, x, out, perron_spread(equation, x)};
    return perron_over_rows(equation, google_range, &job).sum[0];
}

static perron_totals system_range(const void *context, uint32_t begin, uint32_t end) {
    const product job = *(const product *)context;
    for (uint32_t i = begin; i < end;) {
        uint32_t count = perron_google_rows(job.equation, (perron_mass){0}, i, end, job.out + i);
        for (; count > 0; count--, i++) {
            job.out[i] = job.x[i] - job.out[i];
        }
    }
    return (perron_totals){0};
}

void perron_apply_system(const perron_equation *equation, const double *y, double *out) {
    const product job = {equation, y, out, perron_spread(equation, y)};
    perron_over_rows(equation, system_range, &job);
}
