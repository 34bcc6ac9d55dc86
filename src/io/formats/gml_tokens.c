#include "io/formats/gml_tokens.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "core/memory.h"

/* Text copied from a web page may have these for its spaces. */
#define NO_BREAK_SPACE "\u00a0"

/* The next character and those after it, up to one of `stops`. That one is in the window too,
 * unless the file ends first. */
static perron_span reach(perron_text_window *text, const char *stops) {
    for (size_t wanted = 2;;) {
        perron_span ahead = perron_text_ahead(text, wanted);
        size_t length = 1 + strcspn(ahead.text + 1, stops);
        if (length < ahead.length || ahead.length < wanted) {
            return (perron_span){ahead.text, length < ahead.length ? length : ahead.length};
        }
        wanted = 2 * ahead.length;
    }
}

/* Passes blanks and comments, and returns the character after them, or 0. */
static char pass_space(perron_text_window *text) {
    while (text->place.at + 1 < text->end || perron_text_ahead(text, 2).length) {
        const char *next = text->window + text->place.at;
        if (*next == '\n' || perron_is_blank(*next)) {
            text->place.at++;
            text->place.line += *next == '\n';
        } else if (memcmp(next, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
            text->place.at += strlen(NO_BREAK_SPACE);
        } else if (*next == '#') {
            size_t length = reach(text, "\n").length; /* which may move the window */
            text->place.at += length;
        } else {
            return *next;
        }
    }
    return '\0';
}

static perron_span reach_word(perron_text_window *text) {
    perron_span word = reach(text, " \t\r\n[]\"");
    const char *space = memmem(word.text, word.length, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE));
    return (perron_span){word.text, space ? (size_t)(space - word.text) : word.length};
}

/* A bracket, a word, or a string with its quotes. Empty at the end, and after a failure. */
static perron_span next_token(perron_text_window *text) {
    char first = pass_space(text);
    if (!first) {
        return perron_span_of("");
    }
    text->blamed = text->place.line + 1;
    perron_span token = first == '[' || first == ']'
                            ? (perron_span){text->window + text->place.at, 1}
                        : first == '"' ? reach(text, "\"")
                                       : reach_word(text);
    if (first == '"' && text->place.at + token.length++ == text->end) {
        perron_text_fail(text, PERRON_BAD_INPUT, "a quote is not closed");
    }
    if (text->status) {
        return perron_span_of("");
    }
    for (size_t k = 0; first == '"' && k < token.length; k++) {
        text->place.line += token.text[k] == '\n';
    }
    text->place.at += token.length;
    return token;
}

static bool refuse(perron_text_window *text, perron_span token, const char *wanted) {
    return token.length
               ? PERRON_REFUSE(text, "'%.*s' stands where %s should", PERRON_SHOWN(token), wanted)
               : PERRON_REFUSE(text, "unexpected end of file");
}

bool perron_gml_key(perron_text_window *text, bool in_list, perron_span *key) {
    *key = next_token(text);
    if (in_list ? *key->text == ']' : !key->length) {
        return false;
    }
    return !strchr("[]\"+-.0123456789", *key->text) || refuse(text, *key, "a key");
}

bool perron_gml_open_list(perron_text_window *text) {
    perron_span token = next_token(text);
    return *token.text == '[' || refuse(text, token, "'['");
}

/* The character that a reference such as &amp; or &#233; stands for, or 0. It is followed by its
 * string's closing quote. */
static utf8proc_int32_t referent(perron_span reference) {
    static const char *const names[] = {"&quot;", "&amp;", "&apos;", "&lt;", "&gt;"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
        if (perron_span_is(reference, names[k])) {
            return "\"&'<>"[k];
        }
    }
    if (!perron_span_begins(reference, "&#")) {
        return 0;
    }
    bool hex = perron_span_begins(reference, "&#x");
    char *end = NULL;
    long code = strtol(reference.text + 2 + hex, &end, hex ? 16 : 10);
    bool valid = *end == ';' && code > 0 && code <= INT32_MAX &&
                 utf8proc_codepoint_valid((utf8proc_int32_t)code);
    return valid ? (utf8proc_int32_t)code : 0;
}

/* Returns the length of the copy. No reference is shorter than its UTF-8. */
static size_t copy_string(perron_span rest, char *out) {
    size_t length = 0;
    while (rest.length) {
        size_t taken = *rest.text == '&' ? 2 + strcspn(rest.text + 1, ";&\"") : 0;
        utf8proc_int32_t code = taken ? referent((perron_span){rest.text, taken}) : 0;
        out[length] = *rest.text;
        length += code ? (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)out + length) : 1;
        rest = perron_span_from(rest, code ? taken : 1);
    }
    return length;
}

static bool pass_list(perron_text_window *text) {
    for (uint64_t depth = 1; depth > 0;) {
        perron_span token = next_token(text);
        if (!token.length) {
            return refuse(text, token, "']'");
        }
        depth = depth + (*token.text == '[') - (*token.text == ']');
    }
    return true;
}

bool perron_gml_read_value(perron_text_window *text, perron_gml_value *value) {
    perron_span token = next_token(text);
    if (!token.length || *token.text == ']') {
        return refuse(text, token, "a value");
    }
    if (*token.text == '[' || !value) {
        return *token.text != '[' || pass_list(text);
    }
    char *grown = perron_grow(value->text, &value->capacity, token.length, sizeof(char));
    if (!grown) {
        return PERRON_EXHAUSTED(text);
    }
    value->text = memcpy(grown, token.text, token.length);
    value->length = *token.text == '"'
                        ? copy_string((perron_span){token.text + 1, token.length - 2}, grown)
                        : token.length;
    return true;
}
