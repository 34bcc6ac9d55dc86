#include "io/relabel.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/order.h"
#include "io/label.h"
#include "io/numbers.h"

/* Gives the builder empty labels, or NULL if memory ran out. The caller frees the old ones. */
static perron_labels *begin_labels(perron_builder *builder) {
    perron_labels *old = builder->labels;
    (void)perron_labels_text(&builder->labels, NULL);
    return old;
}

/* A label such as -3, 007 or one of forty digits. */
typedef struct integer_label {
    perron_span digits; /* without the zeros in front */
    int sign;
    uint32_t node;
} integer_label;

static bool parse_integer(const perron_labels *labels, uint32_t node, integer_label *integer) {
    const char *text = perron_labels_get(labels, node, NULL);
    const char *digits = text + (*text == '-');
    *integer =
        (integer_label){perron_span_of(digits + strspn(digits, "0")), *text == '-' ? -1 : 1, node};
    return *digits && !digits[strspn(digits, "0123456789")];
}

static int compare_integers(const void *left, const void *right) {
    const integer_label *a = left;
    const integer_label *b = right;
    if (a->sign != b->sign) {
        return a->sign;
    }
    if (a->digits.length != b->digits.length) {
        return a->digits.length > b->digits.length ? a->sign : -a->sign;
    }
    int order = strcmp(a->digits.text, b->digits.text);
    if (order) {
        return order > 0 ? a->sign : -a->sign;
    }
    return PERRON_ORDER(a->node, b->node);
}

static bool sort_integer_labels(perron_builder *builder) {
    perron_text_window *text = builder->text;
    perron_labels *old = begin_labels(builder);
    integer_label *order = perron_allocate(builder->nodes, sizeof *order);
    uint32_t *map = perron_allocate(builder->nodes, sizeof *map);
    bool done = (builder->labels && order && map) || PERRON_EXHAUSTED(text);
    if (done) {
        for (uint32_t node = 0; node < builder->nodes; node++) {
            parse_integer(old, node, &order[node]);
        }
        qsort(order, builder->nodes, sizeof *order, compare_integers);
    }
    for (uint32_t node = 0; done && node < builder->nodes; node++) {
        map[order[node].node] = node;
        done = perron_label_append(text, builder->labels,
                                   perron_label_of(old, order[node].node, NULL));
    }
    if (done) {
        perron_builder_renumber(builder, map);
    }
    perron_labels_free(old);
    free(order);
    free(map);
    return done;
}

/* Makes one node of 7 and 7.0, or of 100000 and 1e+05. */
static bool respell_labels(perron_builder *builder) {
    perron_text_window *text = builder->text;
    perron_labels *old = begin_labels(builder);
    uint32_t *map = perron_allocate(builder->nodes, sizeof *map);
    bool done = (builder->labels && map) || PERRON_EXHAUSTED(text);
    for (uint32_t node = 0; done && node < builder->nodes; node++) {
        perron_label_buffer buffer;
        perron_span label = perron_label_plain(perron_label_of(old, node, NULL), &buffer);
        done = perron_label_intern(text, builder->labels, label, &map[node]);
    }
    if (done) {
        perron_builder_renumber(builder, map);
        builder->nodes = perron_labels_count(builder->labels);
    }
    perron_labels_free(old);
    free(map);
    return done;
}

bool perron_settle_text(perron_builder *builder) {
    builder->nodes = perron_labels_count(builder->labels);
    if (builder->in_file_order) {
        return true;
    }
    bool reals = false;
    for (uint32_t node = 0; node < builder->nodes; node++) {
        integer_label integer;
        uint64_t whole = 0;
        if (!parse_integer(builder->labels, node, &integer)) {
            reals = perron_parse_whole(perron_label_of(builder->labels, node, NULL), &whole);
            if (!reals) {
                return true;
            }
        }
    }
    builder->first_text = 0;
    return (!reals || respell_labels(builder)) && sort_integer_labels(builder);
}

bool perron_apply_names(perron_builder *builder) {
    perron_text_window *text = builder->text;
    perron_labels *old = begin_labels(builder);
    uint32_t *name_of = perron_allocate_zeroed(builder->nodes, sizeof *name_of); /* from 1 */
    bool done = (builder->labels && name_of) || PERRON_EXHAUSTED(text);
    for (size_t k = 0; done && k < builder->named.count; k++) {
        name_of[builder->named.node[k]] = (uint32_t)k + 1;
    }
    for (uint32_t node = 0; done && node < builder->nodes; node++) {
        perron_label_buffer buffer;
        done = perron_label_append(text, builder->labels,
                                   name_of[node]
                                       ? perron_label_of(builder->names, name_of[node] - 1, &buffer)
                                       : perron_label_of(old, node, &buffer));
    }
    perron_labels_free(old);
    free(name_of);
    return done;
}
