#include "solvers/auto/probe.h"

#include <math.h>

#include "core/links.h"

enum {
    WALKS = 64,
    STEPS = 16,
    SAMPLES = 64, /* of rows */
    NODE_SAMPLES = 128,
    LINK_SAMPLES = 256,
    ENTRIES_IN_A_PAGE = 1024,
    NEAR = 2000,               /* in node numbers: about half a window */
    CACHED_NODES = 400 * 1000, /* what a search can keep in the last cache */
};

typedef enum fate {
    SPREADS,
    RUNS_OUT,
    TRAPPED,
    FATES,
} fate;

/* Walks against the links. On an expander the walk soon has made enough choices to be anywhere, and
 * on an acyclic graph it soon runs out. Where sweeps are slow it is trapped: it meets its own
 * trail, as on a web site or a mesh, or has hardly a choice, as on a path. */
static fate walk(const perron_links *links, perron_random *random) {
    uint32_t trail[STEPS + 1] = {links->source[perron_random_bits(random) % links->count]};
    double n = links->nodes;
    double choices = 1;
    for (int step = 1; step <= STEPS; step++) {
        const uint32_t *row = links->source + links->start[trail[step - 1]];
        uint32_t length = (uint32_t)(links->source + links->start[trail[step - 1] + 1] - row);
        if (length == 0 || choices > n * n * sqrt(n)) {
            return length == 0 ? RUNS_OUT : SPREADS;
        }
        uint32_t k = perron_random_below(random, length);
        /* Stepping straight back would say only that links go both ways. */
        trail[step] = step > 1 && row[k] == trail[step - 2] ? row[(k + 1) % length] : row[k];
        for (int earlier = 0; earlier < step; earlier++) {
            if (trail[earlier] == trail[step]) {
                return TRAPPED;
            }
        }
        choices *= length;
    }
    return choices < (1 << STEPS) ? TRAPPED : SPREADS;
}

bool auto_links_point_forward(const perron_links *links) {
    perron_random random = {0};
    double forward = 0;
    double backward = 0;
    for (int sample = 0; sample < LINK_SAMPLES && links->count > 0; sample++) {
        uint64_t k = perron_random_bits(&random) % links->count;
        uint32_t j = links->source[k];
        double flow = perron_link_weight(links, k) * links->share[j];
        forward += k >= links->start[j + 1] ? flow : 0;
        backward += k < links->start[j] ? flow : 0;
    }
    /* A crawl numbers a page after the one that led to it, however many links lead back. */
    return 4 * forward >= backward;
}

static bool is_far(uint32_t i, uint32_t j) {
    return (i > j ? i - j : j - i) > NEAR;
}

/* Of two links into a node, one is near even on a wide mesh. */
static auto_character judge_numbering(const perron_links *links) {
    perron_random random = {0};
    int far = 0;
    int unfound = 0;
    for (int sample = 0; sample < NODE_SAMPLES; sample++) {
        uint32_t i = perron_random_below(&random, links->nodes);
        uint32_t one = auto_random_source(links, i, &random);
        far += is_far(i, one) && is_far(i, auto_random_source(links, i, &random));
        unfound += perron_first_source(links, i) >= i;
    }
    bool near = 8 * far < 3 * NODE_SAMPLES;
    bool as_found = !near && 64 * unfound < NODE_SAMPLES;
    return (auto_character){.stays_near = near || as_found, .as_found = as_found};
}

/* Self-loops do not matter, nor do links to dangling nodes, which are solved last. */
static bool all_links_flow(const perron_links *links, bool up) {
    for (uint32_t i = 0; i < links->nodes; i++) {
        uint64_t begin = links->start[i];
        uint64_t end = links->start[i + 1];
        if (begin < end && (up ? links->source[end - 1] > i : links->source[begin] < i) &&
            links->share[i] > 0) {
            return false;
        }
    }
    return true;
}

auto_character auto_probe(const perron_links *links) {
    for (auto_flow flow = AUTO_UP; flow <= AUTO_DOWN; flow++) {
        if (all_links_flow(links, flow == AUTO_UP)) {
            return (auto_character){flow};
        }
    }
    perron_random random = {0};
    int fates[FATES] = {0};
    for (int k = 0; k < WALKS; k++) {
        fates[walk(links, &random)]++;
    }
    if (10 * fates[TRAPPED] >= 3 * WALKS) {
        return judge_numbering(links);
    }
    return (auto_character){.mixes_fast = true, .looks_acyclic = fates[RUNS_OUT] == WALKS};
}

bool auto_search_misses_cache(const perron_links *links) {
    if (links->nodes <= CACHED_NODES || links->count == 0) {
        return false;
    }
    perron_random random = {0};
    int far = 0;
    for (int sample = 0; sample < LINK_SAMPLES; sample++) {
        uint64_t k = perron_random_bits(&random) % links->count;
        uint64_t row = links->start[links->source[k]];
        far += (k > row ? k - row : row - k) > ENTRIES_IN_A_PAGE;
    }
    return 16 * far > LINK_SAMPLES;
}

bool auto_looks_solved(const perron_equation *equation, const double *y, double tolerance) {
    const perron_links *links = equation->links;
    if (equation->teleport.values || links->count < links->nodes) {
        return false; /* a sample could miss the few rows where v is not zero, or that are empty */
    }
    double first = 0;
    for (uint64_t sample = 0; sample <= SAMPLES; sample++) {
        uint32_t i = (uint32_t)(sample * (links->nodes - 1) / SAMPLES);
        if (links->start[i + 1] - links->start[i] > links->count / SAMPLES + SAMPLES) {
            continue;
        }
        double row = y[i];
        for (uint64_t k = links->start[i]; k < links->start[i + 1]; k++) {
            uint32_t j = links->source[k];
            row -= equation->alpha * perron_link_weight(links, k) * links->share[j] * y[j];
        }
        first = first == 0 ? row : first;
        if (fabs(row - first) > tolerance * y[i]) {
            return false;
        }
    }
    return true;
}
