#include "web/page.h"

#include <errno.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/memory.h"
#include "perron/crawl.h"

perron_url perron_page_base(const perron_page *page, const char *address) {
    perron_url base;
    if (!page->base.length ||
        perron_url_normalise(page->base.bytes, &(perron_url_options){address}, &base, NULL)) {
        snprintf(base.text, sizeof base.text, "%s", address);
    }
    return base;
}

uint32_t perron_page_link_count(const perron_page *page) {
    return page->links ? perron_labels_count(page->links) : 0;
}

const char *perron_page_link(const perron_page *page, uint32_t k) {
    return perron_labels_get(page->links, k, NULL);
}

void perron_page_add_link(perron_page *page, const char *reference, size_t length) {
    uint32_t known = perron_page_link_count(page);
    uint32_t k = 0;
    if (known > 0 && !perron_labels_find(page->links, reference, length, &k, NULL)) {
        page->counts[k]++;
        return;
    }
    if (known == PERRON_MAX_PAGE_LINKS) {
        page->problem = "links past the first 10,000 were left out";
        return;
    }
    uint32_t *counts = perron_grow(page->counts, &page->count_capacity, known + 1, sizeof *counts);
    page->counts = counts ? counts : page->counts;
    if (!counts || (!page->links && perron_labels_text(&page->links, NULL)) ||
        perron_labels_append(page->links, reference, length, NULL)) {
        page->failed = true;
        return;
    }
    counts[known] = 1;
}

void perron_page_drop_links(perron_page *page) {
    perron_labels_free(page->links);
    page->links = NULL;
}

static void drop_last_space(perron_buffer *words) {
    if (words->length && words->bytes[words->length - 1] == ' ') {
        words->bytes[--words->length] = '\0';
    }
}

perron_status perron_page_finish(perron_page *page, const char *bytes, size_t size,
                                 perron_error *error) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, size, (const uint8_t *)bytes);
    sha256_digest(&hash, sizeof page->sha256, page->sha256);
    drop_last_space(&page->title);
    drop_last_space(&page->text);
    return page->failed || page->title.failed || page->text.failed || page->base.failed
               ? PERRON_OUT_OF_MEMORY(error)
               : PERRON_OK;
}

void perron_page_clear(perron_page *page) {
    perron_buffer_clear(&page->title);
    perron_buffer_clear(&page->text);
    perron_buffer_clear(&page->base);
    perron_labels_free(page->links);
    free(page->counts);
    *page = (perron_page){0};
}

bool perron_is_html_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0 ||
                   strcasecmp(dot, ".xhtml") == 0);
}

static perron_status read_bytes(FILE *file, perron_buffer *bytes, perron_error *error) {
    char block[1 << 14];
    while (!feof(file) && !ferror(file) && !bytes->failed) {
        perron_buffer_add(bytes, block, fread(block, 1, sizeof block, file));
        if (bytes->length > PERRON_MAX_PAGE_BYTES) {
            return PERRON_FAIL(error, PERRON_TOO_BIG, "larger than %d MiB",
                               PERRON_MAX_PAGE_BYTES >> 20);
        }
    }
    if (ferror(file)) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s", strerror(errno));
    }
    return bytes->failed ? PERRON_OUT_OF_MEMORY(error) : PERRON_OK;
}

perron_status perron_read_page_file(const char *path, const char *name, perron_page *page,
                                    perron_error *error) {
    *page = (perron_page){0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s", strerror(errno));
    }
    perron_buffer bytes = {0};
    perron_status status = read_bytes(file, &bytes, error);
    fclose(file);
    perron_text_page source = {name, perron_buffer_text(&bytes), bytes.length};
    if (!status) {
        status = perron_is_html_name(path)
                     ? perron_read_html(source.text, source.length, NULL, page, error)
                     : perron_read_text_page(&source, page, error);
    }
    perron_buffer_clear(&bytes);
    return status;
}
