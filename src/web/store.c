#include "web/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Format 1. Every later release must read it: a change needs a new PERRON_SITE_FORMAT, and code
 * that upgrades from this one. SQLite keeps the comments, for whoever types .schema. */
static const char schema[] =
    "PRAGMA application_id = 0x5065726E;\n" /* "Pern" */
    "PRAGMA user_version = 1;\n"
    "CREATE TABLE crawl ( -- one row\n"
    "  start TEXT NOT NULL,           -- a URL, or a folder\n"
    "  scope TEXT NOT NULL,           -- host, domain, any or folder\n"
    "  domain TEXT,                   -- where one was given\n"
    "  unsafe_steps INTEGER NOT NULL, -- 1 tracking, 2 sorted query, 4 index page, 8 slash\n"
    "  began_public INTEGER NOT NULL DEFAULT 0,\n"
    "  listing TEXT                   -- a digest of a folder's names, sizes and times\n"
    ");\n"
    "CREATE TABLE urls (\n"
    "  id INTEGER PRIMARY KEY,        -- from 1, in order of discovery\n"
    "  url TEXT NOT NULL UNIQUE,\n"
    "  request TEXT,                  -- the URL before any unsafe steps, where that differs\n"
    "  state TEXT NOT NULL,           -- queued, page, redirect, failed, skipped or outside\n"
    "  turn INTEGER NOT NULL,         -- its place in the queue\n"
    "  hops INTEGER NOT NULL DEFAULT 0, -- redirects that led here\n"
    "  problem TEXT\n"
    ");\n"
    "CREATE INDEX frontier ON urls (turn) WHERE state = 'queued';\n"
    "CREATE TABLE pages (\n"
    "  id INTEGER PRIMARY KEY REFERENCES urls,\n"
    "  fetched INTEGER NOT NULL,      -- seconds since 1970\n"
    "  sha256 BLOB NOT NULL,          -- of the body, after decompression\n"
    "  words INTEGER NOT NULL,        -- in the title and the text\n"
    "  title TEXT NOT NULL,\n"
    "  text TEXT NOT NULL\n"
    ");\n"
    "CREATE TABLE links (\n"
    "  source INTEGER NOT NULL REFERENCES pages,\n"
    "  target INTEGER NOT NULL REFERENCES urls,\n"
    "  count INTEGER NOT NULL,        -- how often the page has this link\n"
    "  PRIMARY KEY (source, target)\n"
    ") WITHOUT ROWID;\n"
    "CREATE TABLE redirects (\n"
    "  source INTEGER PRIMARY KEY REFERENCES urls,\n"
    "  target INTEGER NOT NULL REFERENCES urls\n"
    ");\n"
    "CREATE VIRTUAL TABLE words USING fts5 (title, text, content = pages, content_rowid = id,\n"
    "  tokenize = 'unicode61 remove_diacritics 2');\n"
    "CREATE TABLE cache ( -- derived from the rest; whoever changes that empties this\n"
    "  name TEXT PRIMARY KEY,\n"
    "  value BLOB NOT NULL\n"
    ");\n";

/* The file's format, or 0 if it has no tables yet. */
static int64_t check_format(perron_site *site) {
    int64_t format = perron_sql_run(site, "PRAGMA user_version", "");
    if (format > PERRON_SITE_FORMAT) {
        site->status = PERRON_FAIL(&site->error, PERRON_BAD_INPUT,
                                   "%s is a crawl database of format %lld, and this Perron reads "
                                   "only up to format %d: use a newer Perron",
                                   site->name, (long long)format, PERRON_SITE_FORMAT);
    }
    return format;
}

static perron_status cannot_use(const char *path, perron_error *error) {
    return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", path, strerror(errno));
}

perron_status perron_store_read(const char *path, perron_site **site, perron_error *error) {
    *site = NULL;
    if (access(path, R_OK) != 0) {
        return cannot_use(path, error);
    }
    if (!perron_is_site(path)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s is neither a folder nor a database made by perron crawl", path);
    }
    perron_status status = perron_database_open(path, path, site, error);
    if (!status) {
        perron_sql_script(*site, "PRAGMA query_only = 1");
        perron_site_begin(*site);
        check_format(*site);
        if ((status = perron_site_end(*site, error))) {
            perron_site_close(*site);
            *site = NULL;
        }
    }
    return status;
}

/* SQLite's own locks last only for a transaction. This one lasts for the crawl. */
static perron_status claim_file(perron_store *store, perron_error *error) {
    const char *path = store->path;
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    if (exists && !(S_ISREG(facts.st_mode) && facts.st_size == 0) && !perron_is_site(path)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s exists and is not a crawl database: choose another name", path);
    }
    store->lock = open(path, O_RDWR | O_CLOEXEC | (exists ? 0 : O_CREAT | O_EXCL), 0666);
    if (store->lock < 0) {
        return cannot_use(path, error);
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "another crawl is writing to %s", path);
    }
    store->created = !exists;
    return PERRON_OK;
}

static void check_identity(perron_site *site, const perron_crawl_identity *identity) {
    sqlite3_stmt *row = perron_sql(
        site, "SELECT start, scope = ? AND domain IS ? AND unsafe_steps = ?, scope FROM crawl",
        "tti", identity->scope, identity->domain, identity->unsafe_steps);
    if (!perron_sql_next(site, row)) {
        perron_site_damaged(site);
    } else if (strcmp(perron_sql_text(site, row, 0), identity->start) != 0) {
        site->status = PERRON_FAIL(&site->error, PERRON_BAD_INPUT,
                                   "%s holds a crawl of another site, %s: choose another name",
                                   site->name, perron_sql_text(site, row, 0));
    } else if (!perron_sql_number(site, row, 1)) {
        site->status = PERRON_FAIL(&site->error, PERRON_BAD_INPUT,
                                   "%s was begun with another scope or other URL options (its "
                                   "scope is %s): give the same ones, or choose another name",
                                   site->name, perron_sql_text(site, row, 2));
    }
}

void perron_store_empty(perron_site *site) {
    perron_sql_script(site, "DELETE FROM cache; DELETE FROM links; DELETE FROM redirects;"
                            "DELETE FROM pages; DELETE FROM urls;"
                            "INSERT INTO words (words) VALUES ('delete-all')");
}

/* A crawl that got no page, perhaps from a mistyped start, has no claim on its file. */
static void begin_or_resume(perron_site *site, const perron_crawl_identity *identity) {
    if (check_format(site) == 0) {
        perron_sql_script(site, schema);
    }
    if (perron_sql_run(site, "SELECT 1 FROM pages LIMIT 1", "")) {
        check_identity(site, identity);
        return;
    }
    perron_store_empty(site);
    perron_sql_script(site, "DELETE FROM crawl");
    perron_sql_run(site, "INSERT INTO crawl (start, scope, domain, unsafe_steps) VALUES (?,?,?,?)",
                   "ttti", identity->start, identity->scope, identity->domain,
                   identity->unsafe_steps);
}

perron_status perron_store_open(const char *path, const perron_crawl_identity *identity,
                                perron_store *store, perron_error *error) {
    *store = (perron_store){.path = path, .lock = -1};
    perron_status status = path ? claim_file(store, error) : PERRON_OK;
    if (status ||
        (status = perron_database_open(path, path ? path : identity->start, &store->site, error))) {
        return status;
    }
    perron_site_begin(store->site);
    begin_or_resume(store->site, identity);
    /* Until this commit, a killed crawl could leave a file without our header. */
    if (!(status = perron_site_end(store->site, error))) {
        perron_sql_script(store->site, "PRAGMA cache_size = -32000");
        perron_site_begin(store->site);
    }
    return status;
}

void perron_store_close(perron_store *store, bool useless) {
    perron_site_close(store->site);
    if (useless && store->created) {
        (void)unlink(store->path);
    }
    if (store->lock >= 0) {
        (void)close(store->lock);
    }
}
