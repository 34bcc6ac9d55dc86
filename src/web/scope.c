#include "web/scope.h"

#include <string.h>
#include <strings.h>

#include "web/url_parts.h"

const char *const perron_scope_names[] = {"host", "domain", "any", NULL};

bool perron_is_fetchable(const char *url) {
    perron_url_parts parts = perron_url_split(url);
    return perron_url_is_web(url) && parts.user == parts.host;
}

static bool is_under(const char *host, size_t length, const char *domain, size_t size) {
    return length >= size && strncasecmp(host + length - size, domain, size) == 0 &&
           (length == size || host[length - size - 1] == '.');
}

bool perron_in_scope(const perron_crawl_options *options, const char *first, const char *url) {
    if (options->scope == PERRON_SCOPE_ANY) {
        return true;
    }
    perron_url_parts its = perron_url_split(url);
    perron_url_parts ours = perron_url_split(first);
    const char *host = url + its.host;
    const char *home = first + ours.host;
    if (options->scope == PERRON_SCOPE_HOST) {
        return its.path - its.host == ours.path - ours.host &&
               memcmp(host, home, its.path - its.host) == 0;
    }
    if (options->domain) {
        return is_under(host, its.port - its.host, options->domain, strlen(options->domain));
    }
    size_t www = strncmp(home, "www.", 4) == 0 ? 4 : 0;
    return is_under(host, its.port - its.host, home + www, ours.port - ours.host - www);
}
