/* The names of nodes: either increasing integers, which cost no text, or UTF-8 text. */
#ifndef PERRON_LABELS_H
#define PERRON_LABELS_H

#include <stddef.h>
#include <stdint.h>

#include "perron/status.h"

PERRON_BEGIN_DECLS

#define PERRON_MAX_NODES 2000000000U

typedef struct perron_labels perron_labels;

/* Room for a label that is a number. */
typedef struct perron_label_buffer {
    char text[24];
} perron_label_buffer;

/* Names `count` nodes first, first + 1, and so on. The caller owns *labels. */
perron_status perron_labels_range(uint64_t first, uint32_t count, perron_labels **labels,
                                  perron_error *error);

/* Names node i numbers[i]. The numbers must increase; they are copied. */
perron_status perron_labels_numbers(const uint64_t *numbers, uint32_t count, perron_labels **labels,
                                    perron_error *error);

/* Starts an empty list of text labels, to be filled by the next two calls. */
perron_status perron_labels_text(perron_labels **labels, perron_error *error);

/* Finds the node called text[0..length), adding one if there is none. */
perron_status perron_labels_intern(perron_labels *labels, const char *text, size_t length,
                                   uint32_t *node, perron_error *error);

/* Adds a node even if another has the same name. */
perron_status perron_labels_append(perron_labels *labels, const char *text, size_t length,
                                   perron_error *error);

uint32_t perron_labels_count(const perron_labels *labels);

/* The result lives in `buffer` or in `labels`, until either changes. */
const char *perron_labels_get(const perron_labels *labels, uint32_t node,
                              perron_label_buffer *buffer);

/* Fails if no node, or more than one, has that name. */
perron_status perron_labels_find(const perron_labels *labels, const char *text, size_t length,
                                 uint32_t *node, perron_error *error);

void perron_labels_free(perron_labels *labels);

PERRON_END_DECLS
#endif
