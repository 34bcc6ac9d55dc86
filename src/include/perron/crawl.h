/* Crawls a web site or a folder into a database, or resumes doing so. See docs/crawling.md. */
#ifndef PERRON_CRAWL_H
#define PERRON_CRAWL_H

#include "perron/site.h"

PERRON_BEGIN_DECLS

#define PERRON_DEFAULT_PAGES 100
#define PERRON_DEFAULT_DELAY 1    /* seconds */
#define PERRON_DEFAULT_TIMEOUT 30 /* seconds */

#define PERRON_MAX_PAGE_BYTES (10 << 20) /* after decompression */
#define PERRON_MAX_PAGE_LINKS 10000      /* distinct ones; later ones are left out */
#define PERRON_MAX_REDIRECTS 10
#define PERRON_MAX_WAIT 600 /* seconds that a server may ask for, by Crawl-delay or Retry-After */

typedef enum perron_scope {
    PERRON_SCOPE_HOST,   /* the host and port of the first page */
    PERRON_SCOPE_DOMAIN, /* that host, less any "www.", and all hosts under it */
    PERRON_SCOPE_ANY,
} perron_scope;

/* The names of the values above, each at its value's index, ending in NULL. */
extern const char *const perron_scope_names[];

/* How many URLs are in each state. */
typedef struct perron_crawl_counts {
    uint64_t queued; /* the frontier */
    uint64_t pages;
    uint64_t redirects;
    uint64_t failed;
    uint64_t skipped; /* not HTML, or forbidden by robots.txt */
    uint64_t outside; /* beyond the scope */
} perron_crawl_counts;

/* What became of one URL. It is valid during the call that reports it. */
typedef struct perron_crawl_event {
    const char *url;
    const char *problem; /* why it failed, or what was left out of the page; else NULL */
    perron_crawl_counts counts;
} perron_crawl_event;

typedef struct perron_crawl_options {
    uint32_t max_pages; /* in all, earlier runs included; 0 means 100, or the whole of a folder */
    perron_scope scope;
    const char *domain;    /* for PERRON_SCOPE_DOMAIN, in place of the first page's */
    unsigned unsafe_steps; /* see <perron/url.h> */
    double delay;          /* seconds from a host's answer to the next request to it */
    double timeout;        /* seconds for one request */
    bool retry;            /* queue again the URLs that failed in earlier runs */
    const char *ca_file;   /* certificates to trust in place of the system's */
    void (*progress)(void *context, const perron_crawl_event *event);
    bool (*cancelled)(void *context); /* polled often */
    void *context;
} perron_crawl_options;

/* The start's host, with a delay of 1 s and a timeout of 30 s. */
perron_crawl_options perron_default_crawl_options(void);

/* `start` is an http or https URL, or a folder. `path` is new, empty, or an earlier crawl from the
 * same start with the same scope and steps; anything else is refused and left as it is. However
 * the call ends, calling it again goes on from there. `options` and `counts` may be NULL. */
perron_status perron_crawl(const char *start, const char *path, const perron_crawl_options *options,
                           perron_crawl_counts *counts, perron_error *error);

PERRON_END_DECLS
#endif
