/* What only the library does with labels. */
#ifndef PERRON_CORE_LABELS_H
#define PERRON_CORE_LABELS_H

#include "perron/labels.h"

#define PERRON_NO_NODE UINT32_MAX

typedef struct perron_label_query {
    const char *text;
    size_t length;
    uint32_t hash; /* workspace */
    uint32_t node; /* the answer: the first node of that name, or PERRON_NO_NODE */
} perron_label_query;

/* Looks up many text labels at once, so that their cache misses overlap. A few dozen do best. */
void perron_labels_find_many(const perron_labels *labels, perron_label_query *queries,
                             size_t count);

/* The label of a node, where labels are numbers. */
uint64_t perron_labels_number(const perron_labels *labels, uint32_t node);

#endif
