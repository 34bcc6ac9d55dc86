/* The families of test graphs. They use only arithmetic that IEEE 754 defines exactly. */
#include "experiments/generate/families.h"

#include <math.h>

static double unit(perron_drawing *d) {
    return perron_random_unit(&d->random);
}

static uint32_t below(perron_drawing *d, uint32_t limit) {
    return perron_random_below(&d->random, limit);
}

/* Low numbers are the popular ones: the chance of k falls as k^(−2/3). */
static uint32_t popular_below(perron_drawing *d, uint32_t limit) {
    double u = unit(d);
    return (uint32_t)(u * u * u * limit);
}

/* A whole number whose mean is `mean`. */
static uint32_t about(perron_drawing *d, double mean) {
    return (uint32_t)(mean + unit(d));
}

/* From `least` to `most`, but no more than `room`; the chance of exceeding s falls as 1 ÷ s. */
static uint32_t heavy_tailed(perron_drawing *d, double least, double most, uint32_t room) {
    return (uint32_t)fmin(least / (1 - unit(d) * (1 - least / most)), room);
}

static void both_ways(perron_drawing *d, uint32_t a, uint32_t b) {
    perron_draw_link(d, a, b);
    perron_draw_link(d, b, a);
}

/* Pages form a tree under the home page and share a menu. A quarter of the leaves dangle, and one
 * site in five links to no other, which holds the second eigenvalue at α. */
static void draw_site(perron_drawing *d, uint32_t home, uint32_t size) {
    enum {
        CHILDREN = 6,
        NEARBY = 40
    };
    bool closed = unit(d) < 0.2;
    double richness = d->degree * (0.2 + 1.6 * unit(d));
    uint32_t menu = (uint32_t)fmin(richness / 2, size);
    for (uint32_t page = 0; page < size; page++) {
        uint64_t child = (uint64_t)page * CHILDREN + 1;
        if (child >= size && !closed && unit(d) < 0.25) {
            continue;
        }
        for (uint64_t k = child; k < child + CHILDREN && k < size; k++) {
            perron_draw_link(d, home + page, home + (uint32_t)k);
        }
        perron_draw_link(d, home + page, home + (page ? page - 1 : 0) / CHILDREN);
        for (uint32_t item = 0; item < menu; item++) {
            perron_draw_link(d, home + page, home + item);
        }
        for (uint32_t k = about(d, richness * unit(d)); k > 0; k--) {
            uint32_t target = !closed && unit(d) < 0.1 ? popular_below(d, d->nodes)
                                                       : home + (page + below(d, NEARBY)) % size;
            perron_draw_link(d, home + page, target);
        }
    }
}

static void draw_web(perron_drawing *d) {
    for (uint32_t home = 0, size = 0; home < d->nodes && !d->stopped; home += size) {
        size = heavy_tailed(d, 10, 20000, d->nodes - home);
        draw_site(d, home, size);
    }
}

/* Chakrabarti, Zhan and Faloutsos's recursive matrix, with Graph500's chances for the quadrants. */
static void draw_rmat(perron_drawing *d) {
    for (uint64_t left = (uint64_t)(d->degree * d->nodes); left > 0 && !d->stopped;) {
        uint32_t source = 0;
        uint32_t target = 0;
        for (uint32_t bit = 1; bit < d->nodes; bit *= 2) {
            double u = unit(d);
            source |= bit * (u >= 0.76);
            target |= bit * ((u >= 0.57) ^ (u >= 0.76) ^ (u >= 0.95));
        }
        if (source < d->nodes && target < d->nodes) {
            perron_draw_link(d, source, target);
            left--;
        }
    }
}

static void draw_random(perron_drawing *d) {
    for (uint64_t left = (uint64_t)(d->degree * d->nodes); left > 0 && !d->stopped; left--) {
        uint32_t source = below(d, d->nodes);
        perron_draw_link(d, source, below(d, d->nodes));
    }
}

/* The target of link number `link`, where node i makes links (i − 1)·degree and on. It is either
 * any older node, or the target of any older link, which favours nodes by their in-degree. Each
 * link has its own random stream, so that older ones can be drawn again and need not be stored. */
static uint32_t attachment_target(uint64_t seed, uint64_t link, uint64_t degree) {
    for (;;) {
        perron_random random = {seed + link};
        random.state = perron_random_bits(&random);
        uint64_t older = link / degree;
        if (older == 0 || perron_random_unit(&random) < 0.5) {
            return perron_random_below(&random, (uint32_t)older + 1);
        }
        link = perron_random_bits(&random) % (older * degree);
    }
}

static void draw_attachment(perron_drawing *d) {
    uint64_t degree = (uint64_t)ceil(d->degree);
    uint64_t seed = perron_random_bits(&d->random);
    for (uint64_t link = 0; link < (d->nodes - 1) * degree && !d->stopped; link++) {
        perron_draw_link(d, (uint32_t)(link / degree) + 1, attachment_target(seed, link, degree));
    }
}

static void draw_lattice(perron_drawing *d, double kept, double diagonals) {
    uint32_t width = (uint32_t)ceil(sqrt(d->nodes));
    for (uint32_t i = 0; i < d->nodes && !d->stopped; i++) {
        bool last_column = (i + 1) % width == 0;
        if (!last_column && i + 1 < d->nodes && unit(d) < kept) {
            both_ways(d, i, i + 1);
        }
        if (i + width < d->nodes && unit(d) < kept) {
            both_ways(d, i, i + width);
        }
        if (!last_column && i + width + 1 < d->nodes && unit(d) < diagonals) {
            both_ways(d, i, i + width + 1);
        }
    }
}

static void draw_grid(perron_drawing *d) {
    draw_lattice(d, 1, 0);
}

static void draw_road(perron_drawing *d) {
    draw_lattice(d, 0.62, 0.05);
}

static void draw_path(perron_drawing *d) {
    for (uint32_t i = 1; i < d->nodes && !d->stopped; i++) {
        perron_draw_link(d, i - 1, i);
    }
}

static void draw_cycle(perron_drawing *d) {
    draw_path(d);
    perron_draw_link(d, d->nodes - 1, 0);
}

static void draw_star(perron_drawing *d) {
    for (uint32_t i = 1; i < d->nodes && !d->stopped; i++) {
        both_ways(d, 0, i);
    }
}

/* Each is a ring with random chords. */
static void draw_components(perron_drawing *d) {
    for (uint32_t first = 0, size = 0; first < d->nodes && !d->stopped; first += size) {
        size = heavy_tailed(d, 3, 200, d->nodes - first);
        for (uint32_t i = 0; i < size; i++) {
            perron_draw_link(d, first + i, first + (i + 1) % size);
            for (uint32_t k = about(d, fmax(d->degree - 1, 0)); k > 0; k--) {
                perron_draw_link(d, first + i, first + below(d, size));
            }
        }
    }
}

const perron_family perron_families[] = {
    {"web", 10, draw_web},
    {"rmat", 16, draw_rmat},
    {"random", 10, draw_random},
    {"attachment", 8, draw_attachment},
    {"grid", 0, draw_grid},
    {"road", 0, draw_road},
    {"path", 0, draw_path},
    {"cycle", 0, draw_cycle},
    {"star", 0, draw_star},
    {"components", 4, draw_components},
    {0},
};
