#include "io/label.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "io/numbers.h"
#include "perron/read.h"

static bool is_ascii(perron_span label) {
    uint64_t bits = 0;
    size_t k = 0;
    for (uint64_t word = 0; k + sizeof word <= label.length; k += sizeof word) {
        memcpy(&word, label.text + k, sizeof word);
        bits |= word;
    }
    for (; k < label.length; k++) {
        bits |= (unsigned char)label.text[k];
    }
    return !(bits & 0x8080808080808080);
}

static utf8proc_int32_t plain_space(utf8proc_int32_t letter, void *context) {
    (void)context;
    return letter == 0xa0 ? ' ' : letter;
}

/* Returns the length of *copy, which the caller frees, or one of utf8proc's errors. */
static utf8proc_ssize_t proper_form(perron_span label, utf8proc_uint8_t **copy) {
    return utf8proc_map_custom((const utf8proc_uint8_t *)label.text, (utf8proc_ssize_t)label.length,
                               copy, UTF8PROC_STABLE | UTF8PROC_COMPOSE, plain_space, NULL);
}

/* Points `label` at its proper form, which may be a new *copy for the caller to free. */
static bool compose(perron_text_window *text, perron_span *label, utf8proc_uint8_t **copy) {
    if (label->length > PERRON_MAX_LABEL) {
        perron_text_fail(text, PERRON_TOO_BIG, "a label is longer than the limit of %d bytes",
                         PERRON_MAX_LABEL);
        return false;
    }
    if (is_ascii(*label)) {
        return true;
    }
    utf8proc_ssize_t length = proper_form(*label, copy);
    if (length == UTF8PROC_ERROR_NOMEM) {
        return PERRON_EXHAUSTED(text);
    }
    if (length < 0) {
        return PERRON_REFUSE(text,
                             "'%.*s' is not UTF-8; unless the file is binary, name its encoding, "
                             "as in --encoding windows-1252",
                             PERRON_SHOWN(*label));
    }
    *label = (perron_span){(const char *)*copy, (size_t)length};
    return true;
}

bool perron_label_intern(perron_text_window *text, perron_labels *labels, perron_span label,
                         uint32_t *node) {
    if (perron_labels_find(labels, label.text, label.length, node, NULL) == PERRON_OK) {
        return true;
    }
    utf8proc_uint8_t *copy = NULL;
    bool done = compose(text, &label, &copy) &&
                perron_text_check(text, perron_labels_intern(labels, label.text, label.length, node,
                                                             &text->scratch));
    free(copy);
    return done;
}

bool perron_label_append(perron_text_window *text, perron_labels *labels, perron_span label) {
    utf8proc_uint8_t *copy = NULL;
    bool done = compose(text, &label, &copy) &&
                perron_text_check(
                    text, perron_labels_append(labels, label.text, label.length, &text->scratch));
    free(copy);
    return done;
}

perron_span perron_label_plain(perron_span label, perron_label_buffer *buffer) {
    uint64_t number = 0;
    if (!perron_parse_whole(label, &number)) {
        return label;
    }
    (void)snprintf(buffer->text, sizeof buffer->text, "%" PRIu64, number);
    return perron_span_of(buffer->text);
}

perron_status perron_label_find(perron_text_window *text, const perron_labels *labels,
                                perron_span label, uint32_t *node) {
    perron_status status =
        perron_labels_find(labels, label.text, label.length, node, &text->scratch);
    utf8proc_uint8_t *copy = NULL;
    perron_label_buffer buffer;
    if (status && compose(text, &label, &copy)) {
        label = perron_label_plain(label, &buffer);
        status = perron_labels_find(labels, label.text, label.length, node, &text->scratch);
    }
    free(copy);
    return status;
}

/* For a page that was named by its path alone. */
static void suggest_url(const perron_labels *labels, perron_span path, perron_error *error) {
    for (uint32_t node = 0; error && node < perron_labels_count(labels); node++) {
        perron_label_buffer buffer;
        perron_span url = perron_label_of(labels, node, &buffer);
        size_t start = url.length - path.length;
        if (url.length > path.length && perron_span_equal(perron_span_from(url, start), path) &&
            (url.text[start - 1] == '/' || url.text[start] == '/')) {
            perron_error cause = *error;
            perron_error_set(error, "%s; did you mean '%.200s'?", cause.message, url.text);
            return;
        }
    }
}

perron_status perron_label_find_typed(const perron_labels *labels, const char *typed,
                                      uint32_t *node, perron_error *error) {
    perron_span label = perron_span_of(typed);
    perron_status status = perron_labels_find(labels, label.text, label.length, node, error);
    utf8proc_uint8_t *copy = NULL;
    utf8proc_ssize_t length = status ? proper_form(perron_span_trim(label), &copy) : 0;
    if (length > 0) {
        perron_label_buffer buffer;
        perron_span plain =
            perron_label_plain((perron_span){(const char *)copy, (size_t)length}, &buffer);
        status = perron_labels_find(labels, plain.text, plain.length, node, error);
    }
    free(copy);
    if (status && label.length) {
        suggest_url(labels, label, error);
    }
    return status;
}
