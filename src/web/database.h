/* A site's SQLite connection. The first failure is remembered and turns later calls into nothing,
 * so that work reads as a list of statements, with one check at its end. */
#ifndef PERRON_WEB_DATABASE_H
#define PERRON_WEB_DATABASE_H

#include <sqlite3.h>

#include "core/library.h"
#include "perron/site.h"

/* clang-format off */
#define SQLITE_FUNCTIONS(X) \
    X(sqlite3_open_v2) X(sqlite3_close) X(sqlite3_db_config) X(sqlite3_busy_timeout) \
    X(sqlite3_errmsg) X(sqlite3_system_errno) X(sqlite3_exec) X(sqlite3_prepare_v2) \
    X(sqlite3_step) X(sqlite3_reset) X(sqlite3_finalize) X(sqlite3_bind_int64) \
    X(sqlite3_bind_text) X(sqlite3_bind_blob64) X(sqlite3_bind_pointer) X(sqlite3_column_int64) \
    X(sqlite3_column_text) X(sqlite3_column_blob) X(sqlite3_column_bytes) \
    X(sqlite3_value_pointer) \
    X(sqlite3_result_error_code)
/* clang-format on */
PERRON_LIBRARY(sqlite, SQLITE, SQLITE_FUNCTIONS)

#define PERRON_MAX_STATEMENTS 64

/* SQLite passes a pointer only under a name. This is the one that FTS5 asks for. */
#define PERRON_SQL_POINTER "fts5_api_ptr"

struct perron_site {
    sqlite_api api;
    sqlite3 *connection;
    char *name; /* for errors */
    perron_status status;
    perron_error error;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[PERRON_MAX_STATEMENTS];
    fts5_api *text_search;
    fts5_tokenizer splitter; /* the index's own idea of a word */
    Fts5Tokenizer *splitter_state;
};

/* Opens the file `path`, which must exist, or a database in memory if it is NULL. */
perron_status perron_database_open(const char *path, const char *name, perron_site **site,
                                   perron_error *error);

/* Remembers a failure, unless there is one already. Both return whether all is still well. */
bool perron_site_check(perron_site *site, perron_status status, const perron_error *error);
bool perron_site_check_sql(perron_site *site, int code);

/* Returns `pointer`, and remembers a want of memory if it is NULL. */
void *perron_site_need(perron_site *site, void *pointer);

/* For rows that no release would have written. */
void perron_site_damaged(perron_site *site);

/* Work goes between these two. The second commits it, or undoes it and reports the failure. */
void perron_site_begin(perron_site *site);
perron_status perron_site_end(perron_site *site, perron_error *error);

/* Runs statements that have no parameters. */
void perron_sql_script(perron_site *site, const char *sql);

/* Starts a query. `sql` is a constant. `types` has a letter for each parameter:
 * i for a uint32_t, t for text or NULL, b for bytes and their size_t, p for a pointer. */
sqlite3_stmt *perron_sql(perron_site *site, const char *sql, const char *types, ...);

/* Runs a statement, and returns the first column of its first row, or 0. */
int64_t perron_sql_run(perron_site *site, const char *sql, const char *types, ...);

/* Steps to the next row. False at the end, and after any failure. */
bool perron_sql_next(perron_site *site, sqlite3_stmt *rows);

/* Columns of the current row. Text and bytes last until the next step; NULL reads as "". */
int64_t perron_sql_number(perron_site *site, sqlite3_stmt *rows, int column);
const char *perron_sql_text(perron_site *site, sqlite3_stmt *rows, int column);
const void *perron_sql_bytes(perron_site *site, sqlite3_stmt *rows, int column, size_t *size);

/* A column that holds the id of a URL: from 1 to below `limit`, or else 0 and a failure. */
uint32_t perron_sql_id(perron_site *site, sqlite3_stmt *rows, int column, uint32_t limit);

/* The table `cache`. Put the byte order in an entry's name, so that a machine of the other order
 * finds none. What is read is NULL if there is none, and lasts until the next read. */
const void *perron_cache_read(perron_site *site, const char *name, size_t *size);
void perron_cache_write(perron_site *site, const char *name, const void *bytes, size_t size);

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PERRON_BYTE_ORDER "little-endian"
#else
#define PERRON_BYTE_ORDER "big-endian"
#endif

/* One more than the greatest id of a URL: the length of an array that ids index. */
uint32_t perron_site_id_limit(perron_site *site);

#endif
