#include "experiments/report/label.h"

#include <stdlib.h>
#include <string.h>

#include "experiments/memory_text.h"
#include "io/write/escape.h"

enum {
    BRIEF_START = 24, /* bytes that a long label keeps from its start, */
    BRIEF_END = 20,   /* and from its end */
};

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void abbreviate(const char *text, char *brief, size_t size) {
    const char *scheme_end = strstr(text, "://");
    text = scheme_end && strncmp(text, "http", 4) == 0 ? scheme_end + 3 : text;
    size_t length = strlen(text);
    if (length <= BRIEF_START + BRIEF_END + 2) {
        snprintf(brief, size, "%.*s", (int)length, text);
        return;
    }
    int start = BRIEF_START;
    while (continues_character(text[start])) {
        start--;
    }
    const char *end = text + length - BRIEF_END;
    while (continues_character(*end)) {
        end++;
    }
    snprintf(brief, size, "%.*s…%.*s", start, text, BRIEF_END, end);
}

perron_status perron_label_node(const perron_graph *graph, uint32_t node,
                                perron_figure_label *label, perron_error *error) {
    perron_memory_text visible;
    perron_status status = perron_memory_text_open(&visible, error);
    if (status) {
        return status;
    }
    perron_label_buffer buffer;
    perron_put_visible(visible.stream, perron_graph_label(graph, node, &buffer));
    if ((status = perron_memory_text_close(&visible, status, error))) {
        free(visible.text);
        return status;
    }
    char *text = visible.text;
    size_t length = strnlen(text, sizeof label->full - 1);
    while (continues_character(text[length])) {
        length--;
    }
    snprintf(label->full, sizeof label->full, "%.*s", (int)length, text);
    abbreviate(text, label->brief, sizeof label->brief);
    free(text);
    /* Gnuplot expands backslashes, cannot read a doubled quote, and copies "&#" into SVG. */
    for (char *c = label->brief; *c; c++) {
        if (*c == '\\' || *c == '"' || (*c == '&' && c[1] == '#')) {
            *c = '_';
        }
    }
    return PERRON_OK;
}
