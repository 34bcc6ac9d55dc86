/* The safe steps of normalisation, from RFC 3986's sections 5.2, 6.2.2 and 6.2.3. */
#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <uriparser/Uri.h>

#include "web/url_parts.h"

static bool is_escape(const char *text, size_t left) {
    return left > 2 && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

static bool needs_escape(const char *text, size_t left, const char *also) {
    unsigned char byte = (unsigned char)*text;
    if (byte <= ' ' || byte >= 0x7F) {
        return true;
    }
    return !isalnum(byte) && (strchr("\"<>\\^`{|}", byte) || strchr(also, byte) ||
                              (byte == '%' && !is_escape(text, left)));
}

static bool append_escaped(const char *text, size_t length, const char *also, perron_url *url) {
    size_t used = strlen(url->text);
    for (size_t at = 0; at < length; at++) {
        bool escape = needs_escape(text + at, length - at, also);
        if (used + (escape ? 3 : 1) > PERRON_MAX_URL) {
            return false;
        }
        if (escape) {
            used += (size_t)snprintf(url->text + used, 4, "%%%02X", (unsigned char)text[at]);
        } else {
            url->text[used++] = text[at];
        }
    }
    url->text[used] = '\0';
    return true;
}

bool perron_url_escape(const char *text, size_t length, const char *also, perron_url *escaped) {
    escaped->text[0] = '\0';
    return append_escaped(text, length, also, escaped);
}

void perron_url_unescape(char *text) {
    uriUnescapeInPlaceA(text);
}

/* Browsers ignore blanks around a reference, and line breaks and tabs within it. */
static bool trim(const char *reference, perron_url *trimmed) {
    size_t used = 0;
    for (; *reference && used < PERRON_MAX_URL; reference++) {
        if (!strchr("\t\r\n", *reference) && (used > 0 || (unsigned char)*reference > ' ')) {
            trimmed->text[used++] = *reference;
        }
    }
    while (used > 0 && (unsigned char)trimmed->text[used - 1] <= ' ') {
        used--;
    }
    trimmed->text[used] = '\0';
    return !*reference;
}

/* Brackets belong only around a host, and "#" only before the fragment. */
static bool clean(const char *reference, perron_url *cleaned) {
    perron_url trimmed = {""};
    const char *text = trimmed.text;
    if (!trim(reference, &trimmed)) {
        return false;
    }
    size_t path = perron_url_split(text).path;
    size_t fragment = strcspn(text, "#");
    fragment += text[fragment] == '#';
    return perron_url_escape(text, path, "", cleaned) &&
           append_escaped(text + path, fragment - path, "[]", cleaned) &&
           append_escaped(text + fragment, strlen(text + fragment), "[]#", cleaned);
}

/* A parsed URL points into the texts that it came from, so they all live as long as the job. */
typedef struct job {
    const perron_url_options *options;
    perron_url reference_text, base_text;
    UriUriA reference, base, resolved, plain;
    perron_url *url;
} job;

static perron_status too_long(perron_error *error) {
    return PERRON_FAIL(error, PERRON_TOO_BIG, "the URL is longer than %d bytes", PERRON_MAX_URL);
}

static perron_status parse(const char *reference, perron_url *text, UriUriA *uri,
                           perron_error *error) {
    if (!clean(reference, text)) {
        return too_long(error);
    }
    const char *fault = NULL;
    int code = uriParseSingleUriA(uri, text->text, &fault);
    if (code == URI_ERROR_MALLOC) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    return code ? PERRON_FAIL(error, PERRON_BAD_INPUT, "'%.200s' is not a valid URL, from byte %d",
                              text->text, fault ? (int)(fault - text->text) + 1 : 1)
                : PERRON_OK;
}

/* uriparser would spell an IPv6 address out in full. */
static bool write_url(UriUriA uri, perron_url *url) {
    char address[INET6_ADDRSTRLEN];
    if (uri.hostData.ip6 && inet_ntop(AF_INET6, uri.hostData.ip6->data, address, sizeof address)) {
        uri.hostData = (UriHostDataA){.ipFuture = {address, address + strlen(address)}};
    }
    return uriToStringA(url->text, &uri, sizeof url->text, NULL) == URI_SUCCESS;
}

static void show(const job *work, const char *step, const UriUriA *uri) {
    if (work->options->trace && write_url(*uri, work->url)) {
        work->options->trace(work->options->context, step, work->url->text);
    }
}

static perron_status resolve(job *work, const char *reference, perron_error *error) {
    perron_status status = parse(reference, &work->reference_text, &work->reference, error);
    if (status) {
        return status;
    }
    if (work->options->trace) {
        work->options->trace(work->options->context, "trim and escape", work->reference_text.text);
    }
    if (work->reference.scheme.first) {
        work->resolved = work->reference;
        work->reference = (UriUriA){0};
        return PERRON_OK;
    }
    if (!work->options->base) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "'%.200s' is relative: begin it with a scheme such as https://, or give "
                           "--base",
                           work->reference_text.text);
    }
    if ((status = parse(work->options->base, &work->base_text, &work->base, error))) {
        return status;
    }
    if (!work->base.scheme.first) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "the base '%.200s' must begin with a scheme such as https://",
                           work->base_text.text);
    }
    return uriAddBaseUriA(&work->resolved, &work->reference, &work->base)
               ? PERRON_OUT_OF_MEMORY(error)
               : PERRON_OK;
}

/* The range lies in one of the job's own texts. */
static void lower_case(UriTextRangeA range) {
    for (char *letter = (char *)range.first; letter < range.afterLast; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
}

static bool range_is(UriTextRangeA range, const char *text) {
    size_t length = strlen(text);
    return range.first && (size_t)(range.afterLast - range.first) == length &&
           memcmp(range.first, text, length) == 0;
}

static void drop_default_port(UriUriA *uri) {
    UriTextRangeA *port = &uri->portText;
    while (port->first && port->first + 1 < port->afterLast && *port->first == '0') {
        port->first++;
    }
    if (range_is(*port, "") || (range_is(uri->scheme, "http") && range_is(*port, "80")) ||
        (range_is(uri->scheme, "https") && range_is(*port, "443"))) {
        *port = (UriTextRangeA){0};
    }
}

static bool add_root_path(perron_url *url) {
    char *path = url->text + perron_url_split(url->text).path;
    if (!perron_url_is_web(url->text) || *path == '/') {
        return true;
    }
    if (strlen(url->text) == PERRON_MAX_URL) {
        return false;
    }
    memmove(path + 1, path, strlen(path) + 1);
    *path = '/';
    return true;
}

static perron_status simplify(job *work, perron_error *error) {
    UriUriA *uri = &work->resolved;
    show(work, "resolve", uri);
    lower_case(uri->scheme);
    lower_case(uri->hostText);
    show(work, "lower-case scheme and host", uri);
    uri->fragment = (UriTextRangeA){0};
    show(work, "drop fragment", uri);
    drop_default_port(uri);
    show(work, "drop default port", uri);
    /* Resolving an absolute URL removes its dot segments, and does nothing else. */
    if (uriAddBaseUriA(&work->plain, uri, uri)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    show(work, "remove dot segments", &work->plain);
    if (uriNormalizeSyntaxA(&work->plain)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    show(work, "normalise escapes", &work->plain);
    if (!write_url(work->plain, work->url) || !add_root_path(work->url)) {
        return too_long(error);
    }
    if (work->options->trace) {
        work->options->trace(work->options->context, "write an empty path as /", work->url->text);
    }
    return PERRON_OK;
}

perron_status perron_url_normalise(const char *reference, const perron_url_options *options,
                                   perron_url *url, perron_error *error) {
    job work = {.options = options ? options : &(perron_url_options){0}, .url = url};
    perron_status status = resolve(&work, reference, error);
    if (!status && !(status = simplify(&work, error))) {
        perron_url_rewrite(url, work.options);
    }
    uriFreeUriMembersA(&work.reference);
    uriFreeUriMembersA(&work.base);
    uriFreeUriMembersA(&work.resolved);
    uriFreeUriMembersA(&work.plain);
    return status;
}
