/* What is kept of a page, and the readers that fill it from HTML and from text. */
#ifndef PERRON_WEB_PAGE_H
#define PERRON_WEB_PAGE_H

#include "perron/duplicates.h"
#include "perron/url.h"
#include "web/buffer.h"

/* Whatever a reader returns, release the page with perron_page_clear. */
typedef struct perron_page {
    uint8_t sha256[PERRON_SHA256_SIZE]; /* of the bytes, before decoding */
    perron_buffer title, text;          /* UTF-8, with single spaces */
    perron_buffer base;                 /* the reference in <base>, if any */
    perron_labels *links;               /* distinct references, as written and in order */
    uint32_t *counts;                   /* how often each is written */
    size_t count_capacity;
    const char *problem; /* what was left out, or NULL; a constant */
    bool failed;         /* an allocation did */
} perron_page;

/* `type` is the Content-Type, or NULL. A page that takes too long gives PERRON_TOO_BIG. */
perron_status perron_read_html(const char *bytes, size_t size, const char *type, perron_page *page,
                               perron_error *error);

/* The title is the page's name. */
perron_status perron_read_text_page(const perron_text_page *source, perron_page *page,
                                    perron_error *error);

/* Reads HTML if `path` says so, and otherwise a text page called `name`. The error does not
 * repeat the path. */
perron_status perron_read_page_file(const char *path, const char *name, perron_page *page,
                                    perron_error *error);

bool perron_is_html_name(const char *name);

/* The length of a name less any ".txt". */
size_t perron_text_name_length(const char *name, size_t length);

/* The URL that the links of a page at `address` start from. */
perron_url perron_page_base(const perron_page *page, const char *address);

uint32_t perron_page_link_count(const perron_page *page);
const char *perron_page_link(const perron_page *page, uint32_t k);
void perron_page_drop_links(perron_page *page);
void perron_page_clear(perron_page *page);

/* For the readers. */
void perron_page_add_link(perron_page *page, const char *reference, size_t length);
perron_status perron_page_finish(perron_page *page, const char *bytes, size_t size,
                                 perron_error *error);

#endif
