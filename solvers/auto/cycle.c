/* Ends a cycle of sweeps: brings z up to date with the light ones, and extrapolates.
 *
 * One polynomial of low degree has to damp every slow error at once. But on a crawl each site has
 * only a few, and they stay in its window, so each window does better with a polynomial of its own.
 */
#include <string.h>

#include "solvers/auto/solving.h"

/* z += the `steps`, and all that light sweeps have found. */
static perron_totals take_steps(const auto_solving *s, const auto_window *window,
                                const double *steps) {
    double multiples[AUTO_MAX_HISTORY] = {0};
    for (int j = 1; j < s->history.length; j++) {
        multiples[j] = (steps ? steps[j] : 0) + (s->too_wide ? 0 : 1);
    }
    auto_history_apply(s->history, multiples, s->of.gain, s->of.z, window->begin, window->end);
    return (perron_totals){{auto_publish_values(s, window)}};
}

static perron_totals catch_up(const auto_solving *s, const auto_window *window, size_t strip) {
    (void)strip;
    return take_steps(s, window, NULL);
}

static perron_totals extrapolate_window(const auto_solving *s, const auto_window *window,
                                        size_t strip) {
    (void)strip;
    auto_gram gram = {0};
    double steps[AUTO_MAX_HISTORY];
    auto_history_products(s->history, window->begin, window->end, &gram);
    return take_steps(s, window,
                      auto_history_steps(&gram, s->history.length, steps) ? steps : NULL);
}

static perron_totals add_products(const auto_solving *s, const auto_window *window, size_t strip) {
    auto_history_products(s->history, window->begin, window->end, &s->grams[strip]);
    return (perron_totals){0};
}

static perron_totals take_block_steps(const auto_solving *s, const auto_window *window,
                                      size_t strip) {
    (void)strip;
    return take_steps(s, window, s->steps);
}

/* Returns the work that ends the cycle. */
static auto_work *extrapolate_block(auto_solving *s) {
    memset(s->grams, 0, s->block->strips * sizeof *s->grams);
    auto_each_window(s, add_products);
    for (uint32_t strip = 1; strip < s->block->strips; strip++) {
        for (int i = 0; i < s->history.length; i++) {
            for (int j = 0; j <= i; j++) {
                s->grams->product[i][j] += s->grams[strip].product[i][j];
            }
        }
    }
    return auto_history_steps(s->grams, s->history.length, s->steps) ? take_block_steps : catch_up;
}

void auto_end_cycle(auto_solving *s, bool extrapolate) {
    auto_work *work = !extrapolate   ? catch_up
                      : s->by_window ? extrapolate_window
                                     : extrapolate_block(s);
    s->leaking = auto_each_window(s, work).sum[0];
    s->history.length = 0;
}
