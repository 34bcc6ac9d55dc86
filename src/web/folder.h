/* Crawls pages that need no network: those of a folder, and text pages in memory. */
#ifndef PERRON_WEB_FOLDER_H
#define PERRON_WEB_FOLDER_H

#include "web/listing.h"
#include "web/record.h"
#include "web/store.h"

/* Opens a store for the listing's folder, as perron_store_open does. A database of an earlier state
 * of the folder is emptied. */
perron_status perron_open_folder_store(const char *path, const perron_listing *listing,
                                       const perron_crawl_options *options, perron_store *store,
                                       perron_error *error);

void perron_crawl_folder(perron_record *record, const perron_listing *listing);

/* `pages` ends in a NULL name. */
void perron_crawl_text_pages(perron_record *record, const perron_text_page *pages);

#endif
