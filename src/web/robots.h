/* What a site allows a crawler: robots.txt by RFC 9309, and the word nofollow. */
#ifndef PERRON_WEB_ROBOTS_H
#define PERRON_WEB_ROBOTS_H

#include "perron/status.h"
#include "web/buffer.h"

#define PERRON_ROBOT_NAME "perron"

/* The RFC asks crawlers to read at least this much. Later lines are ignored. */
#define PERRON_MAX_ROBOTS_BYTES (500 << 10)

/* The groups of a file that apply to us, merged. Zero allows everything. */
typedef struct perron_robots {
    perron_buffer rules; /* strings end to end: "+" to allow or "-" to forbid, then a pattern */
    double delay;        /* Crawl-delay, in seconds */
} perron_robots;

/* Fails only for want of memory: lines that make no sense are ignored. */
perron_status perron_robots_parse(const char *text, size_t length, perron_robots *robots,
                                  perron_error *error);

/* `path` is that of a normalised URL, with its query. */
bool perron_robots_allow(const perron_robots *robots, const char *path);

void perron_robots_clear(perron_robots *robots);

/* For a link's rel, a robots <meta> or an X-Robots-Tag header. */
bool perron_says_nofollow(const char *directives);

#endif
