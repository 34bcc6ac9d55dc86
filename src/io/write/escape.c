#include "io/write/escape.h"

#include <string.h>
#include <utf8proc.h>

typedef struct character {
    utf8proc_int32_t code; /* negative for a stray byte */
    size_t length;
} character;

static character decode(const char *text) {
    utf8proc_int32_t code = -1;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &code);
    return length > 0 ? (character){code, (size_t)length} : (character){-1, 1};
}

/* Control codes, and the marks that break a line or reverse the text after them. */
static bool is_control(utf8proc_int32_t code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void put(FILE *stream, const char *text, size_t length) {
    if (stream) {
        (void)fwrite_unlocked(text, 1, length, stream);
    }
}

/* Copies printable ASCII, up to a quote or a backslash, and returns its length. */
static size_t put_plain(FILE *stream, const char *text) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~' && text[length] != '"' &&
           text[length] != '\\') {
        length++;
    }
    put(stream, text, length);
    return length;
}

static size_t put_visible(FILE *stream, const char *text, bool double_quotes) {
    size_t width = 0;
    for (;;) {
        size_t plain = put_plain(stream, text);
        width += plain;
        text += plain;
        if (!*text) {
            return width;
        }
        character next = decode(text);
        if (next.code < 0 || is_control(next.code)) {
            char spelled[16];
            int length = next.length == 1
                             ? snprintf(spelled, sizeof spelled, "\\x%02x", (unsigned char)*text)
                             : snprintf(spelled, sizeof spelled, "\\u%04x", (unsigned)next.code);
            put(stream, spelled, (size_t)length);
            width += (size_t)length;
        } else {
            put(stream, "\"", double_quotes && *text == '"');
            put(stream, text, next.length);
            width += (size_t)utf8proc_charwidth(next.code);
        }
        text += next.length;
    }
}

size_t perron_put_visible(FILE *stream, const char *text) {
    return put_visible(stream, text, false);
}

void perron_put_json(FILE *stream, const char *text) {
    put(stream, "\"", 1);
    while (*(text += put_plain(stream, text))) {
        character next = decode(text);
        if (next.code < 0 || is_control(next.code)) {
            (void)fprintf(stream, "\\u%04x", next.code < 0 ? 0xfffdU : (unsigned)next.code);
        } else {
            put(stream, "\\", *text == '"' || *text == '\\');
            put(stream, text, next.length);
        }
        text += next.length;
    }
    put(stream, "\"", 1);
}

/* A signed number such as -1 is harmless, and is left as it is. */
static bool is_formula(const char *text) {
    text += strspn(text, " \t\r\n");
    if ((*text == '-' || *text == '+') && text[1]) {
        return text[1 + strspn(text + 1, "0123456789.")] != '\0';
    }
    return *text == '=' || *text == '@';
}

static void put_doubling_quotes(FILE *stream, const char *text) {
    for (const char *quote = NULL; (quote = strchr(text, '"')); text = quote + 1) {
        put(stream, text, (size_t)(quote + 1 - text));
        put(stream, "\"", 1);
    }
    put(stream, text, strlen(text));
}

void perron_put_csv(FILE *stream, const char *text, bool terminal) {
    bool formula = is_formula(text);
    bool quoted = formula || strpbrk(text, "\",; \t\r\n");
    put(stream, "\"", quoted);
    put(stream, "'", formula);
    if (terminal) {
        put_visible(stream, text, true);
    } else {
        put_doubling_quotes(stream, text);
    }
    put(stream, "\"", quoted);
}
