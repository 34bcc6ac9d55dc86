#include "web/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/machine.h"
#include "web/page_facts.h"
#include "web/words.h"

static const char *const state_names[PERRON_URL_STATES] = {"queued", "page",    "redirect",
                                                           "failed", "skipped", "outside"};

perron_record perron_record_start(perron_site *site, const perron_crawl_options *options) {
    perron_record record = {
        .site = site, .options = options, .urls = perron_site_id_limit(site) - 1};
    sqlite3_stmt *rows = perron_sql(site, "SELECT state, count(*) FROM urls GROUP BY state", "");
    while (perron_sql_next(site, rows)) {
        for (int state = 0; state < PERRON_URL_STATES; state++) {
            if (strcmp(perron_sql_text(site, rows, 0), state_names[state]) == 0) {
                record.counts[state] = (uint64_t)perron_sql_number(site, rows, 1);
            }
        }
    }
    return record;
}

static perron_crawl_counts counts_of(const perron_record *record) {
    const uint64_t *count = record->counts;
    return (perron_crawl_counts){count[PERRON_URL_QUEUED],   count[PERRON_URL_PAGE],
                                 count[PERRON_URL_REDIRECT], count[PERRON_URL_FAILED],
                                 count[PERRON_URL_SKIPPED],  count[PERRON_URL_OUTSIDE]};
}

uint32_t perron_record_find(perron_record *record, const char *url) {
    return (uint32_t)perron_sql_run(record->site, "SELECT id FROM urls WHERE url = ?", "t", url);
}

uint32_t perron_record_url(perron_record *record, const char *url, const char *request,
                           perron_url_state state) {
    uint32_t id = perron_record_find(record, url);
    if (!id) {
        id = ++record->urls;
        record->counts[state]++;
        perron_sql_run(record->site,
                       "INSERT INTO urls (id, url, request, state, turn)"
                       " VALUES (?1, ?2, ?3, ?4, ?1)",
                       "ittt", id, url, request && strcmp(request, url) != 0 ? request : NULL,
                       state_names[state]);
    }
    return id;
}

bool perron_record_is_queued(perron_record *record, uint32_t id) {
    return perron_sql_run(record->site, "SELECT state = 'queued' FROM urls WHERE id = ?", "i", id);
}

void perron_record_fate(perron_record *record, uint32_t id, const char *url, perron_url_state state,
                        const char *problem) {
    if (!record->unsaved) {
        perron_sql_run(record->site, "DELETE FROM cache", "");
        record->unsaved = true;
    }
    perron_sql_run(record->site, "UPDATE urls SET state = ?, problem = ? WHERE id = ?", "tti",
                   state_names[state], problem, id);
    record->counts[PERRON_URL_QUEUED]--;
    record->counts[state]++;
    if (record->options->progress && !record->site->status) {
        perron_crawl_event event = {url, state == PERRON_URL_SKIPPED ? NULL : problem,
                                    counts_of(record)};
        record->options->progress(record->options->context, &event);
    }
}

void perron_record_page(perron_record *record, uint32_t id, const char *url,
                        const perron_page *page, perron_link_finder *find, void *context) {
    perron_site *site = record->site;
    const char *title = perron_buffer_text(&page->title);
    const char *text = perron_buffer_text(&page->text);
    perron_sql_run(site, "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?)", "iibitt", id,
                   (uint32_t)time(NULL), page->sha256, sizeof page->sha256,
                   perron_count_words(site, title) + perron_count_words(site, text), title, text);
    perron_sql_run(site, "INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", "itt", id,
                   title, text);
    for (uint32_t k = 0; k < perron_page_link_count(page) && !site->status; k++) {
        uint32_t target = find(context, perron_page_link(page, k));
        if (target) {
            perron_sql_run(site,
                           "INSERT INTO links VALUES (?1, ?2, ?3)"
                           " ON CONFLICT (source, target) DO UPDATE SET count = count + ?3",
                           "iii", id, target, page->counts[k]);
        }
    }
    perron_record_fate(record, id, url, PERRON_URL_PAGE, page->problem);
}

bool perron_record_check_reading(perron_record *record, uint32_t id, const char *url,
                                 perron_status status, const perron_error *error) {
    if (status == PERRON_TOO_BIG || status == PERRON_IO_FAILED) {
        perron_record_fate(record, id, url, PERRON_URL_FAILED, error->message);
        return false;
    }
    return perron_site_check(record->site, status, error);
}

/* A commit waits for the disk. Spacing them by their own cost keeps that to a tenth of the time,
 * while a slow crawl commits every page. */
static void save(perron_record *record) {
    perron_site *site = record->site;
    double began = perron_seconds();
    perron_error error;
    if (perron_site_check(site, perron_site_end(site, &error), &error)) {
        perron_site_begin(site);
    }
    double now = perron_seconds();
    record->next_save = now + fmin(10 * (now - began), 2);
    record->unsaved = false;
}

bool perron_record_go_on(perron_record *record) {
    const perron_crawl_options *options = record->options;
    if (record->unsaved && perron_seconds() >= record->next_save) {
        save(record);
    }
    record->cancelled |= options->cancelled && options->cancelled(options->context);
    return !record->cancelled && !record->site->status;
}

perron_status perron_record_finish(perron_record *record, perron_crawl_counts *counts,
                                   perron_error *error) {
    save(record);
    if (!record->cancelled && record->counts[PERRON_URL_PAGE]) {
        free(perron_page_facts(record->site, perron_site_id_limit(record->site), true));
    }
    if (counts) {
        *counts = counts_of(record);
    }
    perron_status status = perron_site_end(record->site, error);
    return status || !record->cancelled ? status
                                        : PERRON_FAIL(error, PERRON_CANCELLED, "interrupted");
}
