#include "web/url_parts.h"

#include <stdlib.h>
#include <string.h>

#include "io/span.h"

perron_url_parts perron_url_split(const char *url) {
    size_t scheme = strcspn(url, ":/?#");
    scheme = url[scheme] == ':' ? scheme + 1 : 0;
    if (strncmp(url + scheme, "//", 2) != 0) {
        return (perron_url_parts){0};
    }
    perron_url_parts parts = {.user = scheme + 2};
    parts.path = parts.user + strcspn(url + parts.user, "/?#");
    parts.query = parts.path + strcspn(url + parts.path, "?#");
    const char *at = memrchr(url + parts.user, '@', parts.path - parts.user);
    parts.host = at ? (size_t)(at + 1 - url) : parts.user;
    parts.port = parts.host + (url[parts.host] == '[' ? strcspn(url + parts.host, "]/?#") : 0);
    parts.port += strcspn(url + parts.port, ":/?#");
    return parts;
}

bool perron_url_is_web(const char *url) {
    perron_url_parts parts = perron_url_split(url);
    return (strncmp(url, "http:", 5) == 0 || strncmp(url, "https:", 6) == 0) &&
           parts.port > parts.host;
}

typedef struct parameter {
    const char *text;
    size_t length, name_length;
} parameter;

static bool is_tracking(parameter p) {
    static const char *const names[] = {"gclid",  "dclid",  "fbclid", "msclkid", "yclid", "igshid",
                                        "mc_cid", "mc_eid", "_ga",    "_gl",     NULL};
    const perron_span name = {p.text, p.name_length};
    return perron_span_among(name, names) || perron_span_begins(name, "utm_");
}

/* Values of one name keep their order, which a server may read as a list. */
static int by_name(const void *left, const void *right) {
    const parameter *a = left;
    const parameter *b = right;
    size_t shared = a->name_length < b->name_length ? a->name_length : b->name_length;
    int order = memcmp(a->text, b->text, shared);
    order = order ? order : (int)a->name_length - (int)b->name_length;
    return order ? order : (int)(a->text - b->text);
}

static void rewrite_query(char *query, perron_unsafe_step step) {
    perron_url old;
    memcpy(old.text, query, strlen(query) + 1);
    parameter kept[PERRON_MAX_URL];
    size_t count = 0;
    for (const char *at = old.text; *at;) {
        at++;
        parameter next = {at, strcspn(at, "&"), strcspn(at, "=&")};
        if (step != PERRON_URL_DROP_TRACKING || !is_tracking(next)) {
            kept[count++] = next;
        }
        at += next.length;
    }
    if (step == PERRON_URL_SORT_QUERY) {
        qsort(kept, count, sizeof *kept, by_name);
    }
    for (size_t k = 0; k < count; k++) {
        *query++ = k ? '&' : '?';
        query = mempcpy(query, kept[k].text, kept[k].length);
    }
    *query = '\0';
}

static bool is_index_page(const char *name, size_t length) {
    static const char *const names[] = {"index.html",  "index.htm",    "index.php", "default.htm",
                                        "default.asp", "default.aspx", NULL};
    return perron_span_among((perron_span){name, length}, names);
}

static void rewrite_path(char *path, char *query, perron_unsafe_step step) {
    char *end = query;
    if (step == PERRON_URL_DROP_INDEX) {
        char *slash = memrchr(path, '/', (size_t)(query - path));
        end = slash && is_index_page(slash + 1, (size_t)(query - slash - 1)) ? slash + 1 : end;
    } else {
        while (end > path + 1 && end[-1] == '/') {
            end--;
        }
    }
    memmove(end, query, strlen(query) + 1);
}

void perron_url_rewrite(perron_url *url, const perron_url_options *options) {
    static const char *const names[] = {"drop tracking parameters", "sort query", "drop index page",
                                        "drop trailing slash"};
    for (unsigned k = 0; k < sizeof names / sizeof *names; k++) {
        perron_unsafe_step step = 1U << k;
        if (!(options->unsafe_steps & step) || !perron_url_is_web(url->text)) {
            continue;
        }
        perron_url_parts parts = perron_url_split(url->text);
        if (step == PERRON_URL_DROP_TRACKING || step == PERRON_URL_SORT_QUERY) {
            rewrite_query(url->text + parts.query, step);
        } else {
            rewrite_path(url->text + parts.path, url->text + parts.query, step);
        }
        if (options->trace) {
            options->trace(options->context, names[k], url->text);
        }
    }
}
