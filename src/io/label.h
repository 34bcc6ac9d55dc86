/* A label is valid UTF-8, of limited length. Its accents are composed (Unicode's NFC) and its
 * no-break spaces become spaces, so that a name typed on two systems is one node. */
#ifndef PERRON_IO_LABEL_H
#define PERRON_IO_LABEL_H

#include "io/text.h"
#include "perron/labels.h"

bool perron_label_intern(perron_text_window *text, perron_labels *labels, perron_span label,
                         uint32_t *node);
bool perron_label_append(perron_text_window *text, perron_labels *labels, perron_span label);

/* The label, or the integer's own spelling if it is one such as 7.0 or 1e+05. */
perron_span perron_label_plain(perron_span label, perron_label_buffer *buffer);

/* Fails, with the reason in text->scratch but none recorded, if no one node has the label. */
perron_status perron_label_find(perron_text_window *text, const perron_labels *labels,
                                perron_span label, uint32_t *node);

static inline perron_span perron_label_of(const perron_labels *labels, uint32_t node,
                                          perron_label_buffer *buffer) {
    return perron_span_of(perron_labels_get(labels, node, buffer));
}

#endif
