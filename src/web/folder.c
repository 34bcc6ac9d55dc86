/* Only listed files are opened. A link is no more than a name to look up among them, so none can
 * lead out of the folder. */
#include "web/folder.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "web/url_parts.h"

/* Links resolve as if the folder were served at this address. */
#define ROOT "folder://root/"

typedef struct finder {
    perron_record *record;
    perron_url base;
} finder;

/* A name that is not in the listing. */
static uint32_t missing(perron_record *record, const char *name) {
    uint32_t id = perron_record_url(record, name, NULL, PERRON_URL_QUEUED);
    perron_record_fate(record, id, name, PERRON_URL_FAILED, "the folder has no such page");
    return id;
}

static uint32_t find_text_page(void *record, const char *name) {
    uint32_t id = perron_record_find(record, name);
    return id ? id : missing(record, name);
}

static uint32_t find_index_page(perron_record *record, const char *folder) {
    const char *slash = folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
    uint32_t id = 0;
    for (int letters = 4; letters >= 3 && !id; letters--) {
        char name[PERRON_MAX_URL + sizeof "/index.html"];
        snprintf(name, sizeof name, "%s%sindex.%.*s", folder, slash, letters, "html");
        id = perron_record_find(record, name);
    }
    return id;
}

static uint32_t find_file(perron_record *record, const char *name) {
    uint32_t id = perron_record_find(record, name);
    if (id || (id = find_index_page(record, name))) {
        return id;
    }
    const char *dot = strrchr(name, '.');
    if (dot && !strchr(dot, '/') && !perron_is_html_name(name)) {
        return perron_record_url(record, name, NULL, PERRON_URL_SKIPPED);
    }
    return name[0] ? missing(record, name) : 0;
}

static uint32_t find_html_page(void *context, const char *reference) {
    finder *links = context;
    perron_url url;
    perron_url_options options = {links->base.text, links->record->options->unsafe_steps};
    if (perron_url_normalise(reference, &options, &url, NULL)) {
        return 0;
    }
    if (strncmp(url.text, ROOT, strlen(ROOT)) != 0) {
        return perron_url_is_web(url.text)
                   ? perron_record_url(links->record, url.text, NULL, PERRON_URL_OUTSIDE)
                   : 0;
    }
    char *name = url.text + strlen(ROOT);
    name[strcspn(name, "?")] = '\0';
    perron_url_unescape(name);
    return find_file(links->record, name);
}

static void record_html_page(perron_record *record, uint32_t id, const char *name,
                             const perron_page *page) {
    finder links = {record, {ROOT}};
    perron_url path;
    if (perron_url_escape(name, strlen(name), "%?#:[]", &path)) {
        perron_url address = links.base;
        (void)perron_url_normalise(path.text, &(perron_url_options){ROOT}, &address, NULL);
        links.base = perron_page_base(page, address.text);
    }
    perron_record_page(record, id, name, page, find_html_page, &links);
}

typedef struct page_name {
    char text[PATH_MAX];
} page_name;

static void name_page(const perron_listing *listing, const char *file, page_name *name) {
    size_t length = listing->html ? strlen(file) : perron_text_name_length(file, strlen(file));
    snprintf(name->text, sizeof name->text, "%.*s", (int)length, file);
}

static void read_file(perron_record *record, const perron_listing *listing, const char *file) {
    page_name name;
    name_page(listing, file, &name);
    uint32_t id = perron_record_find(record, name.text);
    if (!perron_record_is_queued(record, id)) {
        return;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", listing->root, file);
    perron_page page;
    perron_error error;
    perron_status status = perron_read_page_file(path, name.text, &page, &error);
    if (perron_record_check_reading(record, id, name.text, status, &error)) {
        if (listing->html) {
            record_html_page(record, id, name.text, &page);
        } else {
            perron_record_page(record, id, name.text, &page, find_text_page, record);
        }
    }
    perron_page_clear(&page);
}

void perron_crawl_folder(perron_record *record, const perron_listing *listing) {
    for (size_t k = record->urls; k < listing->count; k++) {
        page_name name;
        name_page(listing, listing->files[k], &name);
        perron_record_url(record, name.text, NULL, PERRON_URL_QUEUED);
    }
    uint64_t most = record->options->max_pages ? record->options->max_pages : listing->count;
    for (size_t k = 0; k < listing->count && record->counts[PERRON_URL_PAGE] < most &&
                       perron_record_go_on(record);
         k++) {
        read_file(record, listing, listing->files[k]);
    }
}

perron_status perron_open_folder_store(const char *path, const perron_listing *listing,
                                       const perron_crawl_options *options, perron_store *store,
                                       perron_error *error) {
    perron_crawl_identity identity = {listing->root, "folder", NULL, options->unsafe_steps};
    perron_status status = perron_store_open(path, &identity, store, error);
    if (!status &&
        (options->retry ||
         perron_sql_run(store->site, "SELECT listing IS NOT ? FROM crawl", "t", listing->digest))) {
        perron_store_empty(store->site);
        perron_sql_run(store->site, "UPDATE crawl SET listing = ?", "t", listing->digest);
    }
    return status;
}

void perron_crawl_text_pages(perron_record *record, const perron_text_page *pages) {
    for (const perron_text_page *source = pages; source->name; source++) {
        perron_record_url(record, source->name, NULL, PERRON_URL_QUEUED);
    }
    for (const perron_text_page *source = pages; source->name; source++) {
        perron_page page;
        perron_error error;
        if (perron_site_check(record->site, perron_read_text_page(source, &page, &error), &error)) {
            perron_record_page(record, perron_record_find(record, source->name), source->name,
                               &page, find_text_page, record);
        }
        perron_page_clear(&page);
    }
}
