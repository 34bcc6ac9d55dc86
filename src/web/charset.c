#include "web/charset.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Pages that declare these mean a wider set, and browsers read them so. */
static const char *const wider[][2] = {
    {"iso-8859-1", "windows-1252"}, {"latin1", "windows-1252"}, {"us-ascii", "windows-1252"},
    {"gb2312", "gb18030"},          {"shift_jis", "cp932"},     {"euc-kr", "cp949"},
};

static bool open_decoder(const char *name, iconv_t *decoder) {
    *decoder = iconv_open("UTF-8", name);
    return (intptr_t)*decoder != -1;
}

perron_charset perron_charset_named(const char *label) {
    perron_charset charset = {""};
    label += strspn(label, " \t\"'");
    sscanf(label, "%39[-_A-Za-z0-9]", charset.name);
    for (size_t k = 0; k < sizeof wider / sizeof *wider; k++) {
        if (strcasecmp(charset.name, wider[k][0]) == 0) {
            snprintf(charset.name, sizeof charset.name, "%s", wider[k][1]);
        }
    }
    iconv_t decoder = NULL;
    if (!charset.name[0] || !open_decoder(charset.name, &decoder)) {
        return (perron_charset){""};
    }
    iconv_close(decoder);
    return charset;
}

perron_charset perron_charset_of_type(const char *type) {
    const char *key = type ? strcasestr(type, "charset") : NULL;
    const char *value = key ? strchr(key, '=') : NULL;
    return perron_charset_named(value ? value + 1 : "");
}

perron_charset perron_charset_of_mark(const char **bytes, size_t *size) {
    static const struct {
        const char *mark;
        perron_charset charset;
    } marks[] = {
        {"\xEF\xBB\xBF", {"UTF-8"}}, {"\xFF\xFE", {"UTF-16LE"}}, {"\xFE\xFF", {"UTF-16BE"}}};
    for (size_t k = 0; k < sizeof marks / sizeof *marks; k++) {
        size_t length = strlen(marks[k].mark);
        if (*size >= length && memcmp(*bytes, marks[k].mark, length) == 0) {
            *bytes += length;
            *size -= length;
            return marks[k].charset;
        }
    }
    return (perron_charset){""};
}

void perron_charset_decode(const perron_charset *charset, const char *bytes, size_t size,
                           perron_buffer *utf8) {
    iconv_t decoder = NULL;
    if (!open_decoder(charset->name[0] ? charset->name : "UTF-8", &decoder)) {
        utf8->failed = true;
        return;
    }
    char *in = (char *)bytes;
    while (size > 0) {
        size_t room = size + 64;
        char *out = perron_buffer_room(utf8, room);
        if (!out) {
            break;
        }
        bool malformed = iconv(decoder, &in, &size, &out, &room) == (size_t)-1 && errno != E2BIG;
        *out = '\0';
        utf8->length = (size_t)(out - utf8->bytes);
        if (malformed && size > 0) {
            perron_buffer_add(utf8, "\xEF\xBF\xBD", 3);
            in++;
            size--;
        }
    }
    iconv_close(decoder);
}
