#include "web/fetch.h"

#define CURL_DISABLE_TYPECHECK /* its macros cannot name the members of a struct */
#include <curl/curl.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/library.h"
#include "parts.h"
#include "web/robots.h"
#include "web/url_parts.h"

#undef curl_easy_setopt
#undef curl_easy_getinfo
/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(curl_global_init) X(curl_global_cleanup) X(curl_easy_init) X(curl_easy_setopt) \
    X(curl_easy_getinfo) X(curl_easy_strerror) X(curl_easy_cleanup) X(curl_multi_init) \
    X(curl_multi_add_handle) X(curl_multi_remove_handle) X(curl_multi_perform) X(curl_multi_poll) \
    X(curl_multi_info_read) X(curl_multi_strerror) X(curl_multi_cleanup)
/* clang-format on */
PERRON_LIBRARY(curl, CURL, CURL_FUNCTIONS)

enum {
    MAX_TRANSFERS = 16,
    MAX_HEADER_BYTES = 256 << 10,
    MAX_UNWANTED_BYTES = 64 << 10, /* reading a short body is cheaper than connecting again */
};

static const char user_agent[] = PERRON_ROBOT_NAME "/" PERRON_VERSION " (PageRank crawler)";

typedef struct transfer {
    perron_fetcher *fetcher;
    CURL *handle;
    perron_response *response; /* NULL while idle */
    bool robots;
    bool refused;    /* the rule on addresses forbade a connection */
    bool had_enough; /* we hung up, with all that we wanted */
    size_t header_bytes, body_bytes;
    char message[CURL_ERROR_SIZE];
} transfer;

struct perron_fetcher {
    curl_api api;
    bool initialised;
    CURLM *all;
    const perron_crawl_options *options;
    perron_address_rule *rule;
    transfer transfers[MAX_TRANSFERS];
    size_t active;
};

bool perron_response_is_html(const perron_response *response) {
    const char *type = perron_buffer_text(&response->type);
    return !type[0] || strncasecmp(type, "text/html", 9) == 0 ||
           strncasecmp(type, "application/xhtml+xml", 21) == 0;
}

bool perron_response_redirects(const perron_response *response) {
    return !response->problem[0] && response->code / 100 == 3 && response->location.length;
}

void perron_response_fail(perron_response *response, const char *format, ...) {
    if (!response->problem[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(response->problem, sizeof response->problem, format, arguments);
        va_end(arguments);
    }
}

void perron_response_clear(perron_response *response) {
    perron_buffer_clear(&response->type);
    perron_buffer_clear(&response->location);
    perron_buffer_clear(&response->body);
    *response = (perron_response){0};
}

/* If the line is the header `name`, replaces *value with its value. */
static bool read_header(const char *line, size_t length, const char *name, perron_buffer *value) {
    size_t skip = strlen(name);
    if (length < skip || strncasecmp(line, name, skip) != 0) {
        return false;
    }
    while (skip < length && strchr(" \t", line[skip])) {
        skip++;
    }
    while (length > skip && strchr(" \t\r\n", line[length - 1])) {
        length--;
    }
    value->length = 0;
    perron_buffer_add(value, line + skip, length - skip);
    return true;
}

static size_t take_header(char *line, size_t size, size_t length, void *context) {
    (void)size;
    transfer *t = context;
    perron_response *response = t->response;
    if ((t->header_bytes += length) > MAX_HEADER_BYTES) {
        perron_response_fail(response, "its headers are larger than %d KiB",
                             MAX_HEADER_BYTES >> 10);
        return 0;
    }
    perron_buffer tag = {0};
    if (read_header(line, length, "X-Robots-Tag:", &tag)) {
        response->nofollow |= perron_says_nofollow(perron_buffer_text(&tag));
        perron_buffer_clear(&tag);
    }
    read_header(line, length, "Content-Type:", &response->type);
    read_header(line, length, "Location:", &response->location);
    return length;
}

/* The bytes come here decompressed, so a small download cannot grow past the limit. */
static size_t take_body(char *bytes, size_t size, size_t length, void *context) {
    (void)size;
    transfer *t = context;
    perron_response *response = t->response;
    t->fetcher->api.curl_easy_getinfo(t->handle, CURLINFO_RESPONSE_CODE, &response->code);
    t->body_bytes += length;
    if (response->code / 100 != 2 || !(t->robots || perron_response_is_html(response))) {
        t->had_enough = t->body_bytes > MAX_UNWANTED_BYTES;
    } else if (t->body_bytes > PERRON_MAX_PAGE_BYTES) {
        perron_response_fail(response, "larger than %d MiB", PERRON_MAX_PAGE_BYTES >> 20);
    } else {
        perron_buffer_add(&response->body, bytes, length);
        t->had_enough = t->robots && t->body_bytes > PERRON_MAX_ROBOTS_BYTES;
    }
    return t->had_enough || response->problem[0] || response->body.failed ? 0 : length;
}

/* This sees the very address that is about to be used, so no trick of naming gets past it. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *to) {
    (void)purpose;
    transfer *t = context;
    if (!perron_may_connect(t->fetcher->rule, &to->addr)) {
        t->refused = true;
        return CURL_SOCKET_BAD;
    }
    return socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
}

/* libcurl verifies certificates by default. A proxy would hide the real address from the rule. */
static bool configure(transfer *t, const char *url) {
    const perron_crawl_options *options = t->fetcher->options;
    __typeof__(curl_easy_setopt) *set = t->fetcher->api.curl_easy_setopt;
    CURL *handle = t->handle;
    long milliseconds = (long)ceil(1000 * fmin(options->timeout, 1e6));
    return !set(handle, CURLOPT_URL, url) && !set(handle, CURLOPT_PROXY, "") &&
           !set(handle, CURLOPT_USERAGENT, user_agent) &&
           !set(handle, CURLOPT_ACCEPT_ENCODING, "") && !set(handle, CURLOPT_NOSIGNAL, 1L) &&
           !set(handle, CURLOPT_TIMEOUT_MS, milliseconds) &&
           !set(handle, CURLOPT_ERRORBUFFER, t->message) && !set(handle, CURLOPT_PRIVATE, t) &&
           !set(handle, CURLOPT_HEADERFUNCTION, take_header) &&
           !set(handle, CURLOPT_HEADERDATA, t) && !set(handle, CURLOPT_WRITEFUNCTION, take_body) &&
           !set(handle, CURLOPT_WRITEDATA, t) &&
           !set(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket) &&
           !set(handle, CURLOPT_OPENSOCKETDATA, t) &&
           (!options->ca_file ||
            (!set(handle, CURLOPT_CAINFO, options->ca_file) && !set(handle, CURLOPT_CAPATH, NULL)));
}

bool perron_fetcher_has_room(const perron_fetcher *fetcher) {
    return fetcher->active < MAX_TRANSFERS;
}

perron_status perron_fetch(perron_fetcher *fetcher, const char *url, bool robots,
                           perron_response *response, perron_error *error) {
    if (!perron_url_is_web(url)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "'%.200s' is not an http or https URL", url);
    }
    transfer *t = fetcher->transfers;
    while (t->response) {
        t++;
    }
    *t = (transfer){fetcher, fetcher->api.curl_easy_init(), response, robots};
    fetcher->active++;
    return t->handle && configure(t, url) &&
                   !fetcher->api.curl_multi_add_handle(fetcher->all, t->handle)
               ? PERRON_OK
               : PERRON_OUT_OF_MEMORY(error);
}

static void release(transfer *t) {
    perron_fetcher *fetcher = t->fetcher;
    fetcher->api.curl_multi_remove_handle(fetcher->all, t->handle);
    fetcher->api.curl_easy_cleanup(t->handle);
    fetcher->active--;
    t->response = NULL;
}

static void complete(transfer *t, CURLcode result) {
    const curl_api *api = &t->fetcher->api;
    perron_response *response = t->response;
    curl_off_t retry_after = 0;
    api->curl_easy_getinfo(t->handle, CURLINFO_RESPONSE_CODE, &response->code);
    api->curl_easy_getinfo(t->handle, CURLINFO_RETRY_AFTER, &retry_after);
    response->retry_after = fmax((double)retry_after, 0);
    t->fetcher->rule->settled = true;
    if (result == CURLE_COULDNT_CONNECT && t->refused) {
        perron_response_fail(response, "a private address, and the crawl began at a public one");
    } else if (result == CURLE_OPERATION_TIMEDOUT) {
        perron_response_fail(response, "timed out after %g s", t->fetcher->options->timeout);
    } else if (result && !t->had_enough) {
        perron_response_fail(response, "%s",
                             t->message[0] ? t->message : api->curl_easy_strerror(result));
    }
}

perron_status perron_fetcher_work(perron_fetcher *fetcher, perron_response **finished,
                                  perron_error *error) {
    *finished = NULL;
    int count = 0;
    CURLMcode code = fetcher->api.curl_multi_perform(fetcher->all, &count);
    if (code) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s", fetcher->api.curl_multi_strerror(code));
    }
    const CURLMsg *news = fetcher->api.curl_multi_info_read(fetcher->all, &count);
    if (!news) {
        return PERRON_OK;
    }
    transfer *t = NULL;
    fetcher->api.curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &t);
    complete(t, news->data.result);
    perron_response *response = *finished = t->response;
    release(t);
    return response->body.failed || response->type.failed || response->location.failed
               ? PERRON_OUT_OF_MEMORY(error)
               : PERRON_OK;
}

void perron_fetcher_wait(perron_fetcher *fetcher, double seconds) {
    fetcher->api.curl_multi_poll(fetcher->all, NULL, 0, (int)ceil(1000 * fmax(seconds, 0)), NULL);
}

perron_status perron_fetcher_new(const perron_crawl_options *options, perron_address_rule *rule,
                                 perron_fetcher **fetcher, perron_error *error) {
    perron_fetcher *made = *fetcher = calloc(1, sizeof *made);
    if (!made) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    made->options = options;
    made->rule = rule;
    perron_status status = curl_load(&made->api, error);
    if (status) {
        return status;
    }
    made->initialised = !made->api.curl_global_init(CURL_GLOBAL_DEFAULT);
    made->all = made->initialised ? made->api.curl_multi_init() : NULL;
    return made->all ? PERRON_OK : PERRON_FAIL(error, PERRON_UNAVAILABLE, "libcurl cannot start");
}

void perron_fetcher_free(perron_fetcher *fetcher) {
    if (fetcher && fetcher->initialised) {
        for (transfer *t = fetcher->transfers; t < fetcher->transfers + MAX_TRANSFERS; t++) {
            if (t->response) {
                release(t);
            }
        }
        fetcher->api.curl_multi_cleanup(fetcher->all);
        fetcher->api.curl_global_cleanup();
    }
    free(fetcher);
}
