#include "web/database.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How long to wait for another process's transaction. */
#define BUSY_MILLISECONDS 60000

bool perron_site_check(perron_site *site, perron_status status, const perron_error *error) {
    if (status && !site->status) {
        site->status = status;
        site->error = *error;
    }
    return !site->status;
}

void *perron_site_need(perron_site *site, void *pointer) {
    if (!pointer && !site->status) {
        site->status = PERRON_OUT_OF_MEMORY(&site->error);
    }
    return pointer;
}

void perron_site_damaged(perron_site *site) {
    if (!site->status) {
        site->status = PERRON_FAIL(&site->error, PERRON_BAD_INPUT,
                                   "%s is damaged: its tables disagree", site->name);
    }
}

bool perron_site_check_sql(perron_site *site, int code) {
    if (code == SQLITE_NOMEM) {
        perron_site_need(site, NULL);
    } else if (code != SQLITE_OK && !site->status) {
        int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN
                        ? site->api.sqlite3_system_errno(site->connection)
                        : 0;
        site->status =
            PERRON_FAIL(&site->error, PERRON_IO_FAILED, "%s: %s", site->name,
                        cause ? strerror(cause) : site->api.sqlite3_errmsg(site->connection));
    }
    return !site->status;
}

/* A reader too asks to write, so that it can undo the last transaction of a killed crawl. SQLite
 * settles for reading where it must. */
static void connect_to(perron_site *site, const char *path) {
    char *file = NULL; /* "./" keeps names such as ":memory:" and "file:x" from being special */
    if (asprintf(&file, "%s%s", path && path[0] != '/' ? "./" : "", path ? path : ":memory:") < 0) {
        perron_site_need(site, NULL);
        return;
    }
    const sqlite_api *api = &site->api;
    int code = api->sqlite3_open_v2(file, &site->connection,
                                    SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    free(file);
    if (perron_site_check_sql(site, code)) {
        api->sqlite3_busy_timeout(site->connection, BUSY_MILLISECONDS);
        /* The file may come from a stranger. */
        api->sqlite3_db_config(site->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
        api->sqlite3_db_config(site->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        api->sqlite3_db_config(site->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        api->sqlite3_db_config(site->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    }
}

perron_status perron_database_open(const char *path, const char *name, perron_site **site,
                                   perron_error *error) {
    perron_site *made = *site = calloc(1, sizeof *made);
    if (!made) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    made->status = sqlite_load(&made->api, &made->error);
    made->name = perron_site_need(made, strdup(name));
    if (!made->status) {
        connect_to(made, path);
    }
    perron_status status = made->status;
    if (status) {
        perron_error_set(error, "%s", made->error.message);
        perron_site_close(made);
        *site = NULL;
    }
    return status;
}

void perron_site_close(perron_site *site) {
    if (!site) {
        return;
    }
    for (size_t k = 0; k < PERRON_MAX_STATEMENTS && site->prepared[k].sql; k++) {
        site->api.sqlite3_finalize(site->prepared[k].statement);
    }
    if (site->splitter_state) {
        site->splitter.xDelete(site->splitter_state);
    }
    if (site->connection) {
        site->api.sqlite3_close(site->connection);
    }
    free(site->name);
    free(site);
}

void perron_sql_script(perron_site *site, const char *sql) {
    if (!site->status) {
        perron_site_check_sql(site,
                              site->api.sqlite3_exec(site->connection, sql, NULL, NULL, NULL));
    }
}

void perron_site_begin(perron_site *site) {
    perron_sql_script(site, "BEGIN");
}

perron_status perron_site_end(perron_site *site, perron_error *error) {
    for (size_t k = 0; k < PERRON_MAX_STATEMENTS && site->prepared[k].sql; k++) {
        site->api.sqlite3_reset(site->prepared[k].statement);
    }
    perron_sql_script(site, "COMMIT");
    perron_status status = site->status;
    if (status) {
        site->api.sqlite3_exec(site->connection, "ROLLBACK", NULL, NULL, NULL);
        perron_error_set(error, "%s", site->error.message);
        site->status = PERRON_OK;
    }
    return status;
}

static sqlite3_stmt *prepare(perron_site *site, const char *sql) {
    for (size_t k = 0; k < PERRON_MAX_STATEMENTS; k++) {
        sqlite3_stmt **statement = &site->prepared[k].statement;
        if (!site->prepared[k].sql &&
            perron_site_check_sql(
                site, site->api.sqlite3_prepare_v2(site->connection, sql, -1, statement, NULL))) {
            site->prepared[k].sql = sql;
        }
        if (site->status || site->prepared[k].sql == sql) {
            return *statement;
        }
    }
    return perron_site_need(site, NULL);
}

static int bind_next(const sqlite_api *api, sqlite3_stmt *statement, int place, char type,
                     va_list *values) {
    if (type == 'i') {
        return api->sqlite3_bind_int64(statement, place, va_arg(*values, uint32_t));
    }
    if (type == 't') {
        return api->sqlite3_bind_text(statement, place, va_arg(*values, const char *), -1, NULL);
    }
    void *pointer = va_arg(*values, void *);
    return type == 'b'
               ? api->sqlite3_bind_blob64(statement, place, pointer, va_arg(*values, size_t), NULL)
               : api->sqlite3_bind_pointer(statement, place, pointer, PERRON_SQL_POINTER, NULL);
}

static sqlite3_stmt *start(perron_site *site, const char *sql, const char *types, va_list *values) {
    sqlite3_stmt *statement = site->status ? NULL : prepare(site, sql);
    if (statement) {
        site->api.sqlite3_reset(statement);
    }
    for (int k = 0; types[k] && !site->status; k++) {
        perron_site_check_sql(site, bind_next(&site->api, statement, k + 1, types[k], values));
    }
    return statement;
}

sqlite3_stmt *perron_sql(perron_site *site, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *rows = start(site, sql, types, &values);
    va_end(values);
    return rows;
}

int64_t perron_sql_run(perron_site *site, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *rows = start(site, sql, types, &values);
    va_end(values);
    if (!perron_sql_next(site, rows)) {
        return 0;
    }
    int64_t number = perron_sql_number(site, rows, 0);
    site->api.sqlite3_reset(rows);
    return number;
}

bool perron_sql_next(perron_site *site, sqlite3_stmt *rows) {
    int code = site->status ? SQLITE_DONE : site->api.sqlite3_step(rows);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        perron_site_check_sql(site, code);
    }
    return code == SQLITE_ROW;
}

int64_t perron_sql_number(perron_site *site, sqlite3_stmt *rows, int column) {
    return site->api.sqlite3_column_int64(rows, column);
}

const char *perron_sql_text(perron_site *site, sqlite3_stmt *rows, int column) {
    const unsigned char *text = site->api.sqlite3_column_text(rows, column);
    return text ? (const char *)text : "";
}

const void *perron_sql_bytes(perron_site *site, sqlite3_stmt *rows, int column, size_t *size) {
    const void *bytes = site->api.sqlite3_column_blob(rows, column);
    *size = bytes ? (size_t)site->api.sqlite3_column_bytes(rows, column) : 0;
    return bytes ? bytes : "";
}

uint32_t perron_sql_id(perron_site *site, sqlite3_stmt *rows, int column, uint32_t limit) {
    int64_t id = perron_sql_number(site, rows, column);
    if (id < 1 || id >= limit) {
        perron_site_damaged(site);
        return 0;
    }
    return (uint32_t)id;
}

const void *perron_cache_read(perron_site *site, const char *name, size_t *size) {
    sqlite3_stmt *row = perron_sql(site, "SELECT value FROM cache WHERE name = ?", "t", name);
    return perron_sql_next(site, row) ? perron_sql_bytes(site, row, 0, size) : NULL;
}

void perron_cache_write(perron_site *site, const char *name, const void *bytes, size_t size) {
    perron_sql_run(site, "REPLACE INTO cache VALUES (?, ?)", "tb", name, bytes, size);
}

/* Ids have no gaps, and a row takes more than a byte. */
uint32_t perron_site_id_limit(perron_site *site) {
    int64_t most = perron_sql_run(site, "SELECT max(id) FROM urls", "");
    int64_t bytes = perron_sql_run(site, "PRAGMA page_count", "") *
                    perron_sql_run(site, "PRAGMA page_size", "");
    if (most < 0 || most > bytes || most >= PERRON_MAX_NODES) {
        perron_site_damaged(site);
        return 1;
    }
    return (uint32_t)most + 1;
}
