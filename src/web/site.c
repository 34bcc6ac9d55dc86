/* Opens each kind of site. Those that are not databases are crawled into one in memory. */
#include "web/folder.h"

/* Hands over the store's site, or closes it if `status` is a failure. */
static perron_status take_site(perron_store *store, perron_status status, perron_site **site) {
    *site = status ? NULL : store->site;
    if (status) {
        perron_store_close(store, true);
    }
    return status;
}

static perron_status open_folder(const perron_listing *listing, perron_site **site,
                                 perron_error *error) {
    perron_crawl_options options = perron_default_crawl_options();
    perron_store store;
    perron_status status = perron_open_folder_store(NULL, listing, &options, &store, error);
    if (!status) {
        perron_record record = perron_record_start(store.site, &options);
        perron_crawl_folder(&record, listing);
        status = perron_record_finish(&record, NULL, error);
    }
    return take_site(&store, status, site);
}

perron_status perron_site_open(const char *path, perron_site **site, perron_error *error) {
    if (!perron_is_folder(path)) {
        return perron_store_read(path, site, error);
    }
    *site = NULL;
    perron_listing listing;
    perron_status status = perron_list_pages(path, &listing, error);
    if (!status) {
        status = open_folder(&listing, site, error);
    }
    perron_listing_clear(&listing);
    return status;
}

perron_status perron_text_pages_site(const perron_text_page *pages, perron_site **site,
                                     perron_error *error) {
    perron_crawl_options options = perron_default_crawl_options();
    perron_crawl_identity identity = {.start = "the text pages", .scope = "folder"};
    perron_store store;
    perron_status status = perron_store_open(NULL, &identity, &store, error);
    if (!status) {
        perron_record record = perron_record_start(store.site, &options);
        perron_crawl_text_pages(&record, pages);
        status = perron_record_finish(&record, NULL, error);
    }
    return take_site(&store, status, site);
}

perron_status perron_site_read(const char *path, const perron_site_options *options,
                               const perron_graph_options *graph_options, perron_graph **graph,
                               perron_error *error) {
    *graph = NULL;
    perron_site *site = NULL;
    perron_status status = perron_site_open(path, &site, error);
    if (!status) {
        status = perron_site_graph(site, options, graph_options, graph, error);
    }
    perron_site_close(site);
    return status;
}
