/* The format of a crawl database, and the rules for who may write to a file. */
#ifndef PERRON_WEB_STORE_H
#define PERRON_WEB_STORE_H

#include "web/database.h"

/* What makes two crawls the same crawl. */
typedef struct perron_crawl_identity {
    const char *start; /* a normalised URL, or a folder's real path */
    const char *scope;
    const char *domain; /* may be NULL */
    unsigned unsafe_steps;
} perron_crawl_identity;

typedef struct perron_store {
    perron_site *site;
    const char *path;
    int lock;     /* an open file, or −1 */
    bool created; /* there was no file */
} perron_store;

/* Claims `path` for this crawl, or makes a database in memory if it is NULL. On success a
 * transaction is open. Either way, release the store with perron_store_close. */
perron_status perron_store_open(const char *path, const perron_crawl_identity *identity,
                                perron_store *store, perron_error *error);

/* Forgets every URL and page. */
void perron_store_empty(perron_site *site);

/* With `useless`, a file that perron_store_open created is removed. */
void perron_store_close(perron_store *store, bool useless);

/* Opens a database for reading only. */
perron_status perron_store_read(const char *path, perron_site **site, perron_error *error);

#endif
