/* Runs a block's work on threads, in the pieces and waves of pieces.h. */
#include <string.h>

#include "core/machine.h"
#include "core/vector.h"
#include "solvers/auto/pieces.h"
#include "solvers/auto/solving.h"

/* Work on each strip's windows, from one wave up to another. */
typedef struct job {
    const auto_solving *s;
    auto_work *work;
    uint32_t first, end;
    bool reads_news;
    perron_totals *totals; /* for each strip */
} job;

static auto_span piece_of(const auto_solving *s, uint32_t wave, size_t strip) {
    return auto_piece(s->round->plan, s->round->slices, s->block, wave * s->block->strips + strip);
}

/* In the sweep in hand. */
static size_t value_size(const auto_solving *s) {
    return s->light ? sizeof(float) : sizeof(double);
}

/* Fetching lines from another core's cache one by one, as links ask for them, takes longer than the
 * sweep itself where cores are far apart. So ask for all that the last wave published, in order. */
static void fetch_news(const job *j, size_t strip) {
    const auto_block *block = j->s->block;
    size_t size = value_size(j->s);
    const char *published = j->s->light ? (char *)j->s->of.step : (char *)j->s->of.z;
    published += (block->slots + AUTO_LANES) * size;
    for (size_t other = 0; other < block->strips && block->slots * size <= PERRON_CACHED_BYTES;
         other++) {
        auto_span news = piece_of(j->s, (j->first ? j->first : block->waves) - 1, other);
        if (other != strip && news.begin < news.end) {
            size_t from = block->tangled ? news.begin->begin : news.begin->halo_begin;
            size_t to = block->tangled ? news.end[-1].end : news.end[-1].halo_end;
            for (size_t k = from * size; k < to * size; k += PERRON_CACHE_LINE) {
                __builtin_prefetch(published + k);
            }
        }
    }
}

static void run_strip(void *context, size_t strip, int member) {
    (void)member;
    const job *j = context;
    if (j->reads_news) {
        fetch_news(j, strip);
    }
    perron_running_totals totals = {0};
    for (uint32_t wave = j->first; wave < j->end; wave++) {
        auto_span piece = piece_of(j->s, wave, strip);
        for (const auto_window *window = piece.begin; window < piece.end; window++) {
            perron_totals_add(&totals, j->work(j->s, window, strip));
        }
    }
    j->totals[strip] = perron_totals_value(&totals);
}

static perron_totals run(job j) {
    const auto_block *block = j.s->block;
    if (block->windows == 1) { /* there may be many thousands of these */
        return j.work(j.s, j.s->round->plan->windows + block->first_window, 0);
    }
    perron_totals each[PERRON_MAX_THREADS];
    j.totals = each;
    perron_team_run(j.s->round->equation->team, block->strips, run_strip, &j);
    perron_running_totals totals = {0};
    for (uint32_t strip = 0; strip < block->strips; strip++) {
        perron_totals_add(&totals, each[strip]);
    }
    return perron_totals_value(&totals);
}

perron_totals auto_each_window(const auto_solving *s, auto_work *work) {
    return run((job){s, work, 0, s->block->waves});
}

/* Shows the other strips the window's entries of a vector, which are `size` bytes each. */
PERRON_KERNEL void publish(const auto_solving *s, auto_window window, void *vector, size_t size) {
    const char *own = vector;
    char *published = (char *)vector + (s->block->slots + AUTO_LANES) * size;
    if (s->block->tangled) {
        memcpy(published + window.begin * size, own + window.begin * size,
               (window.end - window.begin) * size);
    }
    const uint32_t *halo = s->round->slices->halo;
    for (size_t k = window.halo_begin, first = s->block->first_slot; k < window.halo_end; k++) {
        memcpy(published + k * size, own + halo[first + k] * size, size);
    }
}

double auto_publish_values(const auto_solving *s, const auto_window *window) {
    publish(s, *window, s->of.z, sizeof *s->of.z);
    uint32_t begin = window->begin;
    return s->leak ? perron_dot_range(s->leak + begin, s->of.z + begin, window->end - begin) : 0;
}

static perron_totals publish_sweep(const auto_solving *s, const auto_window *window, size_t strip) {
    (void)strip;
    if (!s->light && (s->too_wide || s->block->waves > 1)) {
        publish(s, *window, s->of.z, sizeof *s->of.z);
    }
    publish(s, *window, s->of.step, sizeof *s->of.step);
    return (perron_totals){0};
}

static perron_totals sweep_window(const auto_solving *s, const auto_window *window, size_t strip) {
    (void)strip;
    const auto_slices *slices = s->round->slices;
    auto_sweep_totals totals = auto_sweep_window(&(auto_sweep){
        .light = s->light,
        .looks_ahead = s->block->slots * value_size(s) > PERRON_CACHED_BYTES,
        .alpha = s->round->equation->alpha,
        .beta = s->light ? s->beta_step : s->beta,
        .of = s->of,
        .change = s->history.changes + (size_t)s->history.length * s->history.stride,
        .width = slices->width + s->block->first_slot / AUTO_LANES,
        .entry = slices->entry + window->first_entry,
        .weight = slices->weight ? slices->weight + window->first_entry : NULL,
        .light_weight = slices->weight ? slices->light_weight + window->first_entry : NULL,
        .begin = window->begin,
        .end = window->end});
    return (perron_totals){{totals.change, totals.inflow, totals.leaking}};
}

auto_sweep_totals auto_sweep_block(const auto_solving *s) {
    const auto_block *block = s->block;
    auto_sweep_totals totals = {0};
    for (uint32_t wave = 0; wave < block->waves; wave++) {
        perron_totals more = run((job){s, sweep_window, wave, wave + 1, .reads_news = true});
        totals.change += more.sum[0];
        totals.inflow += more.sum[1];
        totals.leaking += more.sum[2];
        if (block->strips > 1) {
            run((job){s, publish_sweep, wave, wave + 1});
        }
    }
    return totals;
}
