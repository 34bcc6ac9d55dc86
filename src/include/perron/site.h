/* A site is a set of pages with their text and links: a crawl database, a folder, or text pages in
 * memory. docs/crawling.md describes all three. */
#ifndef PERRON_SITE_H
#define PERRON_SITE_H

#include <stddef.h>

#include "perron/graph.h"

PERRON_BEGIN_DECLS

/* The newest format of crawl database that this release reads, and the one that it writes. */
#define PERRON_SITE_FORMAT 1

/* One thread at a time may use a site. */
typedef struct perron_site perron_site;

/* Whether `path` is a regular file that begins as a crawl database does, of whatever format.
 * It loads no library, and reads nothing from a pipe. */
bool perron_is_site(const char *path);

/* Opens a crawl database for reading, or reads a folder of pages into memory. A crawl may be
 * running, or may have been killed. The caller owns *site. */
perron_status perron_site_open(const char *path, perron_site **site, perron_error *error);
void perron_site_close(perron_site *site);

/* Which pages become nodes. Zero gives the fetched pages, each a node of its own. */
typedef struct perron_site_options {
    bool keep_unfetched;   /* failed and unfetched URLs become dangling nodes */
    bool merge_duplicates; /* a group of duplicates becomes one node, named after its first page */
} perron_site_options;

/* Nodes are named by URL, in order of discovery. A link to a redirect leads to where that ends.
 * Both kinds of options may be NULL. The caller owns *graph. */
perron_status perron_site_graph(perron_site *site, const perron_site_options *options,
                                const perron_graph_options *graph_options, perron_graph **graph,
                                perron_error *error);

/* perron_site_open, perron_site_graph and perron_site_close in one call. */
perron_status perron_site_read(const char *path, const perron_site_options *options,
                               const perron_graph_options *graph_options, perron_graph **graph,
                               perron_error *error);

/* Words in UTF-8, and lines such as "links: W3 W8" that name other pages. */
typedef struct perron_text_page {
    const char *name;
    const char *text;
    size_t length;
} perron_text_page;

/* Both take a list that ends in a NULL name. The second loads no library, and gives the graph that
 * perron_site_graph would give for the first. The caller owns *site and *graph. */
perron_status perron_text_pages_site(const perron_text_page *pages, perron_site **site,
                                     perron_error *error);
perron_status perron_text_pages_graph(const perron_text_page *pages,
                                      const perron_graph_options *options, perron_graph **graph,
                                      perron_error *error);

PERRON_END_DECLS
#endif
