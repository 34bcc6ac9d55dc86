/* A synthetic crawl of a university: 500 pages, generated from a fixed seed.
 *
 * An ordinary host has a home page, a navigation bar, pages, and files that link nowhere. A closed
 * host is a ring of pages that links lead into and never out of. Two or more of those give the
 * Google matrix a second eigenvalue of exactly α, as on the real web. */
#include "experiments/examples/campus.h"

#include <stdbool.h>

#include "core/random.h"

typedef struct host {
    const char *name;
    uint32_t pages, files; /* no files: the host is closed */
} host;

static const host hosts[] = {
    {"www", 30, 9},      {"medicine", 62, 23}, {"business", 50, 17}, {"law", 44, 16},
    {"library", 38, 14}, {"physics", 34, 12},  {"maths", 30, 11},    {"history", 26, 9},
    {"biology", 20, 7},  {"music", 14, 4},     {"alumni", 12, 3},    {"tour", 6, 0},
    {"gallery", 5, 0},   {"calendar", 4, 0},
};
static const char *const navigation[] = {"", "about", "people", "research", "news"};

enum {
    SEED = 1998,
    NODES = 500,
    HOSTS = sizeof hosts / sizeof *hosts,
    BAR = sizeof navigation / sizeof *navigation,
};

typedef struct site {
    FILE *out;
    perron_random random;
    uint32_t home[HOSTS + 1];             /* host h has the nodes from home[h] up to home[h + 1] */
    uint8_t linked[NODES][NODES / 8 + 1]; /* a bit for each link that has been written */
} site;

static void write_url(const site *s, uint32_t node, char after) {
    uint32_t h = 0;
    while (node >= s->home[h + 1]) {
        h++;
    }
    uint32_t k = node - s->home[h];
    fprintf(s->out, "http://%s.campus.example/", hosts[h].name);
    if (k == 0 || (k < BAR && hosts[h].files)) {
        fprintf(s->out, "%s%c", navigation[k], after);
    } else {
        fprintf(s->out, k < hosts[h].pages ? "page%u%c" : "file%u.pdf%c", k, after);
    }
}

static void add_link(site *s, uint32_t from, uint32_t to) {
    uint8_t bit = (uint8_t)(1U << to % 8);
    if (from != to && !(s->linked[from][to / 8] & bit)) {
        s->linked[from][to / 8] |= bit;
        write_url(s, from, ' ');
        write_url(s, to, '\n');
    }
}

static bool chance(site *s, double probability) {
    return perron_random_unit(&s->random) < probability;
}

/* Below `limit`, and more often near 0: early pages are the popular ones. */
static uint32_t favourite(site *s, uint32_t limit) {
    return perron_random_below(&s->random, 1 + perron_random_below(&s->random, limit));
}

/* The link by which a crawler first finds each of a host's nodes. */
static void discover(site *s, uint32_t h) {
    uint32_t home = s->home[h];
    add_link(s, 0, home);
    for (uint32_t k = 1; home + k < s->home[h + 1]; k++) {
        uint32_t earlier = k < hosts[h].pages ? k : hosts[h].pages;
        add_link(s, k < BAR ? home : home + favourite(s, earlier), home + k);
    }
}

static void link_page(site *s, uint32_t h, uint32_t page) {
    uint32_t home = s->home[h];
    add_link(s, page, home);
    if (!hosts[h].files) {
        add_link(s, page, home + (page - home + 1) % hosts[h].pages);
        return;
    }
    if (page == home || chance(s, 0.5)) {
        add_link(s, page, 0);
    }
    bool has_bar = chance(s, 0.7);
    for (uint32_t k = 1; has_bar && k < BAR; k++) {
        add_link(s, page, home + k);
    }
    while (chance(s, 0.64)) {
        add_link(s, page, home + perron_random_below(&s->random, s->home[h + 1] - home));
    }
    while (chance(s, 0.2)) {
        uint32_t other = favourite(s, HOSTS);
        add_link(s, page, s->home[other] + favourite(s, hosts[other].pages));
    }
}

void perron_write_campus(FILE *out) {
    site s = {.out = out, .random = {SEED}};
    fputs("# A synthetic university site, generated from a fixed seed.\n", out);
    for (uint32_t h = 0; h < HOSTS; h++) {
        s.home[h + 1] = s.home[h] + hosts[h].pages + hosts[h].files;
    }
    for (uint32_t h = 0; h < HOSTS; h++) {
        discover(&s, h);
    }
    for (uint32_t h = 0; h < HOSTS; h++) {
        for (uint32_t k = 0; k < hosts[h].pages; k++) {
            link_page(&s, h, s.home[h] + k);
        }
    }
}
