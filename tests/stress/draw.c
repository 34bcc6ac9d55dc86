#include "draw.h"

#include <math.h>

#include "perron/generate.h"
#include "tests/conformance/checks.h"

double any_size(perron_random *random, double least, double most) {
    double unit = perron_random_unit(random);
    return pow(least, 1 - unit) * pow(most, unit);
}

/* Each node links only to the next of `period` classes. */
static specimen periodic(perron_random *random, uint32_t nodes, size_t links) {
    uint32_t period = (uint32_t)any_size(random, 1, nodes + 0.5);
    uint32_t width = nodes / period;
    specimen s = {.nodes = period * width};
    for (uint32_t source = 0; source < s.nodes; source++) {
        uint32_t next = (source - source % width + width) % s.nodes;
        for (size_t k = 0; k <= links / nodes; k++) {
            specimen_link(&s, source, next + perron_random_below(random, width), 1);
        }
    }
    return s;
}

static bool keep_link(void *context, uint32_t source, uint32_t target, double weight) {
    specimen_link(context, source, target, weight);
    return true;
}

static specimen generated(perron_random *random, size_t links) {
    static const struct {
        const char *name;
        size_t degree; /* about */
    } families[] = {{"web", 10},       {"web", 10}, {"rmat", 16},     {"random", 10},
                    {"attachment", 8}, {"grid", 4}, {"road", 3},      {"path", 2},
                    {"cycle", 2},      {"star", 2}, {"components", 4}};
    uint32_t pick = perron_random_below(random, COUNT(families));
    perron_recipe recipe = {families[pick].name, (uint32_t)(links / families[pick].degree)};
    recipe.seed = perron_random_bits(random);
    recipe.shuffle = one_in(random, 2);
    specimen s = {.nodes = recipe.nodes};
    perron_error error;
    EXPECT(!perron_generate_links(&recipe, keep_link, &s, &error), "%s", error.message);
    return s;
}

static specimen shaped(perron_random *random, uint32_t nodes, size_t links) {
    graph_shape shape = perron_random_below(random, GRAPH_SHAPES + 1);
    return shape == GRAPH_SHAPES ? periodic(random, nodes, links)
                                 : specimen_draw(random, shape, nodes, links);
}

static specimen with_weights_and_options(specimen s, perron_random *random) {
    if (one_in(random, 2)) {
        specimen_weigh(&s, random);
    }
    if (s.weighted && one_in(random, 4)) {
        double range = any_size(random, 1e3, 1e140);
        double scale = any_size(random, 1e-150, 1e150);
        for (size_t k = 0; k < s.count; k++) {
            s.weight[k] *= scale * any_size(random, 1 / range, range);
        }
    }
    s.options = specimen_options(random);
    return s;
}

specimen draw_small_graph(perron_random *random) {
    uint32_t nodes = (uint32_t)any_size(random, 1.5, one_in(random, 8) ? 101 : 40);
    size_t links = perron_random_below(random, nodes * (one_in(random, 8) ? 20 : 4) + 1);
    return with_weights_and_options(shaped(random, nodes, links), random);
}

specimen draw_large_graph(perron_random *random) {
    size_t links = (size_t)any_size(random, 1e4, 1e6);
    uint32_t nodes = (uint32_t)((double)links / any_size(random, 1.5, 40));
    return with_weights_and_options(
        one_in(random, 2) ? generated(random, links) : shaped(random, nodes, links), random);
}

double draw_alpha(perron_random *random, bool often_high) {
    static const double usual[] = {0, 1e-9, 0.5, 0.85, 0.85, 0.85, 0.95, 0.99};
    if (one_in(random, often_high ? 4 : 50)) {
        return one_in(random, 4) ? 0.9999 : one_in(random, 2) ? 0.999 : 0.997;
    }
    return one_in(random, 3) ? 0.99 * perron_random_unit(random)
                             : usual[perron_random_below(random, COUNT(usual))];
}

perron_problem draw_jumps(const specimen *s, perron_random *random, uint32_t *node) {
    perron_problem problem = {0};
    specimen_vary_jumps(s, random, &problem);
    *node = perron_random_below(random, s->nodes);
    if (!problem.teleport && one_in(random, 3)) {
        problem.from = node;
        problem.from_count = 1;
    }
    double *teleport = one_in(random, 4) ? (double *)problem.teleport : NULL;
    for (uint32_t i = 0; teleport && i < s->nodes; i++) {
        teleport[i] *= any_size(random, 1e-300, 1e300);
    }
    return problem;
}

perron_settings draw_settings(perron_random *random) {
    perron_settings settings = {.relaxation = 0.1 + 1.8 * perron_random_unit(random)};
    settings.subspace = 2 + (int)perron_random_below(random, 20);
    settings.seed = perron_random_bits(random);
    return settings;
}

perron_control draw_control(const specimen *s, perron_random *random) {
    perron_control control = {.tolerance = any_size(random, 1e-16, 0.1)};
    control.start = one_in(random, 3) ? specimen_vector(s, random) : NULL;
    control.max_passes = one_in(random, 2) ? floor(any_size(random, 1, 300)) : 2000;
    return control;
}
