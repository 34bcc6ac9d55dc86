/* The pages in a folder and its subfolders. Nothing outside the folder is ever listed. */
#ifndef PERRON_WEB_LISTING_H
#define PERRON_WEB_LISTING_H

#include "perron/status.h"
#include "web/buffer.h"

typedef struct perron_listing {
    char *root;   /* the folder's real path */
    char **files; /* relative to it; by depth, with index pages first, and then by name */
    size_t count, capacity;
    bool html;       /* otherwise they are text pages */
    char digest[17]; /* changes when a page is added, removed or written to */
} perron_listing;

/* A folder without pages is an error. Either way, release it with perron_listing_clear. */
perron_status perron_list_pages(const char *folder, perron_listing *listing, perron_error *error);
void perron_listing_clear(perron_listing *listing);

bool perron_is_folder(const char *path);

#endif
