/* Checks a crawl's options, opens its database, and hands it to the web or the folder crawler. */
#include <string.h>

#include "web/folder.h"
#include "web/scope.h"
#include "web/spider.h"

perron_crawl_options perron_default_crawl_options(void) {
    return (perron_crawl_options){.delay = PERRON_DEFAULT_DELAY, .timeout = PERRON_DEFAULT_TIMEOUT};
}

typedef struct job {
    const char *path;
    const perron_crawl_options *options;
    perron_store store;
    perron_record record;
} job;

static perron_status crawl_folder(job *work, const char *folder, perron_error *error) {
    perron_listing listing;
    perron_status status = perron_list_pages(folder, &listing, error);
    if (!status && !(status = perron_open_folder_store(work->path, &listing, work->options,
                                                       &work->store, error))) {
        work->record = perron_record_start(work->store.site, work->options);
        perron_crawl_folder(&work->record, &listing);
    }
    perron_listing_clear(&listing);
    return status;
}

static perron_status check_start(const char *start, perron_url *url, perron_error *error) {
    if (!strstr(start, "://")) {
        return PERRON_FAIL(
            error, PERRON_BAD_INPUT,
            "'%.200s' is not a folder, and a URL must begin with https:// or http://", start);
    }
    perron_status status = perron_url_normalise(start, NULL, url, error);
    return status || perron_is_fetchable(url->text)
               ? status
               : PERRON_FAIL(error, PERRON_BAD_INPUT,
                             "only http and https URLs with a host, and with no user name or "
                             "password, can be crawled");
}

static perron_status crawl_web(job *work, const char *start, perron_error *error) {
    const perron_crawl_options *options = work->options;
    perron_url url;
    perron_crawl_identity identity = {url.text, perron_scope_names[options->scope], options->domain,
                                      options->unsafe_steps};
    perron_status status = check_start(start, &url, error);
    if (status || (status = perron_store_open(work->path, &identity, &work->store, error))) {
        return status;
    }
    if (options->retry) {
        perron_sql_script(
            work->store.site,
            "UPDATE urls SET state = 'queued', problem = NULL WHERE state = 'failed'");
    }
    work->record = perron_record_start(work->store.site, options);
    perron_crawl_web(&work->record, url.text);
    return PERRON_OK;
}

static void explain_lack_of_pages(perron_site *site) {
    sqlite3_stmt *row = perron_sql(
        site, "SELECT url, problem FROM urls WHERE problem IS NOT NULL ORDER BY id LIMIT 1", "");
    if (perron_sql_next(site, row)) {
        site->status = PERRON_FAIL(&site->error, PERRON_IO_FAILED, "no page came from %.500s: %s",
                                   perron_sql_text(site, row, 0), perron_sql_text(site, row, 1));
    }
}

static const char *fault_in(const perron_crawl_options *options) {
    if (!(options->delay >= 0) || !(options->timeout > 0)) {
        return "the timeout must be above 0, and the delay at least 0";
    }
    if ((unsigned)options->scope > PERRON_SCOPE_ANY) {
        return "there is no such scope";
    }
    const char *domain = options->domain;
    if (domain && options->scope != PERRON_SCOPE_DOMAIN) {
        return "a domain needs the scope 'domain'";
    }
    if (domain && (!domain[0] || domain[0] == '.' || strpbrk(domain, ":/*@ "))) {
        return "a domain is a bare name, such as example.edu";
    }
    return NULL;
}

perron_status perron_crawl(const char *start, const char *path, const perron_crawl_options *options,
                           perron_crawl_counts *counts, perron_error *error) {
    perron_crawl_options defaults = perron_default_crawl_options();
    job work = {path, options ? options : &defaults, .store = {.lock = -1}};
    if (fault_in(work.options)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "%s", fault_in(work.options));
    }
    perron_status status = perron_is_folder(start) ? crawl_folder(&work, start, error)
                                                   : crawl_web(&work, start, error);
    bool empty = work.record.counts[PERRON_URL_PAGE] == 0;
    if (!status) {
        if (empty) {
            explain_lack_of_pages(work.store.site);
        }
        status = perron_record_finish(&work.record, counts, error);
    }
    perron_store_close(&work.store, empty);
    return status;
}
