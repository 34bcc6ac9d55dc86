/* The title, text and links of an HTML page, from the events of libxml2's parser. */
#include <libxml/HTMLparser.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "core/library.h"
#include "web/charset.h"
#include "web/page.h"
#include "web/robots.h"

#define XML_FUNCTIONS(X)                                                                           \
    X(xmlInitParser) X(htmlNewParserCtxt) X(htmlCtxtReadIO) X(htmlFreeParserCtxt)
PERRON_LIBRARY(xml, XML, XML_FUNCTIONS)

/* Some malformed pages take the parser quadratic time. An ordinary one takes milliseconds. */
#define MAX_PARSE_SECONDS 3

typedef struct reader {
    perron_page *page;
    perron_buffer utf8;
    size_t fed; /* bytes of it that the parser has taken */
    double deadline;
    bool too_slow;
    perron_charset charset; /* empty until one is declared */
    bool start_over;        /* the page turned out not to be UTF-8 */
    int hidden;             /* open elements whose content is not the page's text or links */
    int drawings;           /* open <svg>, which has titles of its own */
    bool in_title, has_base, nofollow;
} reader;

static bool among(const char *name, const char *const *names) {
    while (*names && (name[0] != (*names)[0] || strcmp(name, *names) != 0)) {
        names++;
    }
    return *names;
}

static bool hides_content(const char *element) {
    static const char *const names[] = {"script",   "style",  "title", "textarea",
                                        "template", "iframe", NULL};
    return among(element, names);
}

/* The tags of any other element end a word. */
static bool is_inline(const char *element) {
    static const char *const names[] = {"span", "a",    "code",   "em",  "b",    "i",    "strong",
                                        "u",    "s",    "small",  "big", "font", "tt",   "var",
                                        "kbd",  "samp", "abbr",   "dfn", "cite", "mark", "wbr",
                                        "ins",  "del",  "strike", NULL};
    return among(element, names);
}

static const char *attribute(const xmlChar **attributes, const char *name) {
    for (; attributes && attributes[0]; attributes += 2) {
        if (strcmp((const char *)attributes[0], name) == 0) {
            return attributes[1] ? (const char *)attributes[1] : "";
        }
    }
    return NULL;
}

static bool attribute_is(const xmlChar **attributes, const char *name, const char *value) {
    const char *found = attribute(attributes, name);
    return found && strcasecmp(found, value) == 0;
}

/* A bare fragment moves within the page, so it is no link, unless <base> sends it elsewhere. */
static void add_link(reader *html, const char *reference) {
    if (!reference) {
        return;
    }
    reference += strspn(reference, " \t\r\n");
    size_t length = strcspn(reference, "#");
    if (length > 0 || html->page->base.length > 0) {
        perron_page_add_link(html->page, reference, length);
    }
}

/* Such as "0; url='next.html'". */
static void add_refresh_link(reader *html, const char *content) {
    const char *key = strcasestr(content, "url");
    const char *value = key ? strchr(key, '=') : NULL;
    if (value) {
        value += strspn(value, "= '\"");
        perron_page_add_link(html->page, value, strcspn(value, "'\"#"));
    }
}

/* A page that could be read this far as UTF-8 is not in UTF-16, whatever it says. */
static void declare_charset(reader *html, perron_charset charset) {
    if (!html->charset.name[0] && charset.name[0]) {
        html->charset = charset;
        html->start_over = strncasecmp(charset.name, "utf", 3) != 0;
    }
}

static void read_meta(reader *html, const xmlChar **attributes) {
    const char *label = attribute(attributes, "charset");
    const char *content = attribute(attributes, "content");
    if (label) {
        declare_charset(html, perron_charset_named(label));
    } else if (!content) {
        return;
    } else if (attribute_is(attributes, "http-equiv", "content-type")) {
        declare_charset(html, perron_charset_of_type(content));
    } else if (attribute_is(attributes, "http-equiv", "refresh")) {
        add_refresh_link(html, content);
    } else if (attribute_is(attributes, "name", "robots") ||
               attribute_is(attributes, "name", PERRON_ROBOT_NAME)) {
        html->nofollow |= perron_says_nofollow(content);
    }
}

static void read_attributes(reader *html, const char *element, const xmlChar **attributes) {
    if (strcmp(element, "a") == 0 || strcmp(element, "area") == 0) {
        const char *relation = attribute(attributes, "rel");
        if (!relation || !perron_says_nofollow(relation)) {
            add_link(html, attribute(attributes, "href"));
        }
    } else if (strcmp(element, "frame") == 0) {
        add_link(html, attribute(attributes, "src"));
    } else if (strcmp(element, "meta") == 0) {
        read_meta(html, attributes);
    } else if (strcmp(element, "base") == 0 && !html->has_base) {
        const char *base = attribute(attributes, "href");
        if (base) {
            html->has_base = true;
            perron_buffer_add(&html->page->base, base, strlen(base));
        }
    }
}

/* `step` is 1 at a start tag and −1 at an end tag. The parser pairs them. */
static void pass_tag(reader *html, const char *element, int step) {
    if (is_inline(element)) {
        return;
    }
    perron_buffer_add_words(&html->page->text, " ", 1);
    if (strcmp(element, "title") == 0) {
        html->in_title = step > 0 && !html->hidden && !html->drawings && !html->page->title.length;
    }
    html->hidden += hides_content(element) ? step : 0;
    html->drawings += strcmp(element, "svg") == 0 ? step : 0;
}

static reader *reader_of(void *parser) {
    return ((htmlParserCtxtPtr)parser)->_private;
}

static void start_element(void *parser, const xmlChar *element, const xmlChar **attributes) {
    reader *html = reader_of(parser);
    if (!html->hidden) {
        read_attributes(html, (const char *)element, attributes);
    }
    pass_tag(html, (const char *)element, 1);
}

static void end_element(void *parser, const xmlChar *element) {
    pass_tag(reader_of(parser), (const char *)element, -1);
}

static void characters(void *parser, const xmlChar *text, int length) {
    reader *html = reader_of(parser);
    if (html->in_title || !html->hidden) {
        perron_buffer_add_words(html->in_title ? &html->page->title : &html->page->text,
                                (const char *)text, (size_t)length);
    }
}

/* Processor time, so that a busy or suspended machine fails no page. */
static double seconds_worked(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int feed(void *context, char *block, int room) {
    reader *html = context;
    html->too_slow = seconds_worked() > html->deadline;
    if (html->too_slow || html->start_over) {
        return 0;
    }
    size_t left = html->utf8.length - html->fed;
    size_t length = left < (size_t)room ? left : (size_t)room;
    /* The parser would take a zero byte for the end, and its versions differ over other control
     * codes. */
    const char *next = perron_buffer_text(&html->utf8) + html->fed;
    for (size_t k = 0; k < length; k++) {
        char c = next[k];
        bool control = ((unsigned char)c < ' ') & (c != '\t') & (c != '\n') & (c != '\r');
        block[k] = (char)(control ? ' ' : c);
    }
    html->fed += length;
    return (int)length;
}

static void parse(const xml_api *api, const char *bytes, size_t size, reader *html) {
    perron_charset_decode(&html->charset, bytes, size, &html->utf8);
    html->deadline = seconds_worked() + MAX_PARSE_SECONDS;
    htmlParserCtxtPtr parser = api->htmlNewParserCtxt();
    if (parser) {
        *parser->sax = (htmlSAXHandler){.startElement = start_element,
                                        .endElement = end_element,
                                        .characters = characters,
                                        .ignorableWhitespace = characters};
        parser->_private = html;
        api->htmlCtxtReadIO(parser, feed, NULL, html, NULL, "UTF-8",
                            HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    }
    html->page->failed |= !parser || parser->errNo == XML_ERR_NO_MEMORY || html->utf8.failed;
    api->htmlFreeParserCtxt(parser);
    perron_buffer_clear(&html->utf8);
}

perron_status perron_read_html(const char *bytes, size_t size, const char *type, perron_page *page,
                               perron_error *error) {
    *page = (perron_page){0};
    xml_api api;
    perron_status status = xml_load(&api, error);
    if (status) {
        return status;
    }
    api.xmlInitParser();
    const char *body = bytes;
    size_t length = size;
    reader html = {.page = page, .charset = perron_charset_of_mark(&body, &length)};
    if (!html.charset.name[0]) {
        html.charset = perron_charset_of_type(type);
    }
    parse(&api, body, length, &html);
    if (html.start_over) {
        perron_page_clear(page);
        html = (reader){.page = page, .charset = html.charset};
        parse(&api, body, length, &html);
    }
    if (html.too_slow) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "its HTML takes more than %d s to parse",
                           MAX_PARSE_SECONDS);
    }
    if (html.nofollow) {
        perron_page_drop_links(page);
    }
    return perron_page_finish(page, bytes, size, error);
}
