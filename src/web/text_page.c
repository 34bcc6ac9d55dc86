/* Text pages: every line is words, but for those that begin "links:" and name other pages. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/edge_list.h"
#include "web/charset.h"
#include "web/page.h"

static const char keyword[] = "links:";

size_t perron_text_name_length(const char *name, size_t length) {
    return length > 4 && strncasecmp(name + length - 4, ".txt", 4) == 0 ? length - 4 : length;
}

static void read_links(const char *names, const char *end, perron_page *page) {
    while (names < end) {
        size_t length = strcspn(names, " \t,\r\n");
        if (length > 0) {
            perron_page_add_link(page, names, perron_text_name_length(names, length));
        }
        names += length + 1;
    }
}

static void read_line(const char *line, size_t length, perron_page *page) {
    const char *first = line + strspn(line, " \t");
    if (strncasecmp(first, keyword, strlen(keyword)) == 0) {
        read_links(first + strlen(keyword), line + length, page);
    } else {
        perron_buffer_add_words(&page->text, line, length);
        perron_buffer_add_words(&page->text, " ", 1);
    }
}

perron_status perron_read_text_page(const perron_text_page *source, perron_page *page,
                                    perron_error *error) {
    *page = (perron_page){0};
    const char *bytes = source->text;
    size_t size = source->length;
    perron_charset charset = perron_charset_of_mark(&bytes, &size);
    perron_buffer utf8 = {0};
    perron_charset_decode(&charset, bytes, size, &utf8);
    for (size_t at = 0; at < utf8.length;) {
        size_t length = strcspn(utf8.bytes + at, "\r\n");
        read_line(utf8.bytes + at, length, page);
        at += length + 1;
    }
    page->failed |= utf8.failed;
    perron_buffer_clear(&utf8);
    perron_buffer_add_words(&page->title, source->name, strlen(source->name));
    return perron_page_finish(page, source->text, source->length, error);
}

static perron_status add_edges(const perron_text_page *source, uint32_t node,
                               const perron_labels *names, perron_edge_list *edges,
                               perron_error *error) {
    perron_page page;
    perron_status status = perron_read_text_page(source, &page, error);
    for (uint32_t k = 0; !status && k < perron_page_link_count(&page); k++) {
        const char *name = perron_page_link(&page, k);
        uint32_t target = 0;
        if (!perron_labels_find(names, name, strlen(name), &target, NULL)) {
            perron_edge_list_add(edges, node, target, page.counts[k]);
        }
    }
    perron_page_clear(&page);
    return status;
}

perron_status perron_text_pages_graph(const perron_text_page *pages,
                                      const perron_graph_options *options, perron_graph **graph,
                                      perron_error *error) {
    *graph = NULL;
    perron_labels *names = NULL;
    perron_edge_list edges = {.options = options};
    perron_status status = perron_labels_text(&names, error);
    uint32_t count = 0;
    for (; !status && pages[count].name; count++) {
        status = perron_labels_append(names, pages[count].name, strlen(pages[count].name), error);
    }
    for (uint32_t node = 0; !status && node < count; node++) {
        status = add_edges(&pages[node], node, names, &edges, error);
    }
    if (status) {
        perron_labels_free(names);
    } else {
        status = perron_edge_list_graph(&edges, count, names, graph, error);
    }
    perron_edge_list_clear(&edges);
    return status;
}
