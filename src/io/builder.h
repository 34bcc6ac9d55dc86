/* Collects the links that a reader finds, at 8 bytes each, and settles which nodes there are. */
#ifndef PERRON_IO_BUILDER_H
#define PERRON_IO_BUILDER_H

#include <math.h>

#include "core/team.h"
#include "io/number_table.h"
#include "io/text.h"

/* In place of a weight that the file does not give. */
#define PERRON_NO_WEIGHT NAN

/* What the arrays hold for a node. A file begins with the first, and moves down as it must. */
typedef enum perron_ids {
    PERRON_IDS_SMALL,    /* its id, which fits 32 bits */
    PERRON_IDS_LARGE,    /* the index of its id in `table` */
    PERRON_IDS_TEXT,     /* the index of its name in `labels` */
    PERRON_IDS_DECLARED, /* its id less `first`: the file has said how many nodes there are */
} perron_ids;

typedef struct perron_node_array {
    uint32_t *node;
    size_t count, capacity;
} perron_node_array;

enum {
    PERRON_FROM,
    PERRON_TO,
    PERRON_LONE, /* nodes that the file mentions outside any link */
    PERRON_ARRAYS,
};

/* The ids of the first `count` nodes, where they count upward: as 0, 1, 2 or as n0, n1, n2. */
typedef struct perron_id_run {
    uint64_t first;
    uint32_t count;
    bool prefixed;
} perron_id_run;

/* Zero, with `text` set, is an empty builder. */
typedef struct perron_builder {
    perron_text_window *text; /* takes the failures */
    perron_team *team;        /* may be NULL */
    perron_node_array arrays[PERRON_ARRAYS];
    double *weight; /* NULL until a link has one */
    size_t weight_capacity;
    uint64_t weights_given;

    perron_ids ids;
    perron_number_table table;
    perron_labels *labels;
    uint64_t first;
    uint32_t nodes; /* once they are declared or settled */
    bool settled;
    bool in_file_order;  /* see perron_builder_keep_order */
    perron_id_run run;   /* see perron_builder_node_in_order */
    uint64_t first_text; /* the line of a label that is no number, after many that are; or 0 */

    perron_labels *names; /* what to call the nodes in `named`, in place of their ids */
    perron_node_array named;

    bool undirected;       /* every link so far is two-way, and is stored once */
    bool treat_as_two_way; /* the user says that they all are */
} perron_builder;

void perron_builder_free(perron_builder *builder);

static inline uint64_t perron_builder_links(const perron_builder *builder) {
    return builder->arrays[PERRON_FROM].count;
}

/* Says that the nodes are first, first + 1, and so on. Refuses more than could be held. */
bool perron_builder_declare(perron_builder *builder, uint64_t first, uint64_t nodes);

/* Says that the nodes are to stay in their order of appearance. Then they can be counted. */
bool perron_builder_keep_order(perron_builder *builder);

static inline uint32_t perron_builder_ids(const perron_builder *builder) {
    return builder->labels ? perron_labels_count(builder->labels) : builder->table.count;
}

/* Finds or adds a node, in the form that the arrays now use. */
bool perron_builder_node(perron_builder *builder, perron_span id, uint32_t *node);

/* The same, after perron_builder_keep_order. Most programs number their nodes as they write them,
 * and such ids are found by subtraction, which spares a look-up that would miss the cache. */
bool perron_builder_node_in_order(perron_builder *builder, perron_span id, uint32_t *node);

/* Adds a node that need not have links. */
bool perron_builder_mention(perron_builder *builder, perron_span id);

/* Gives a declared or text node another label. */
bool perron_builder_name(perron_builder *builder, uint32_t node, perron_span name);

/* Adds a link between nodes, or between ids. */
bool perron_builder_join(perron_builder *builder, uint32_t from, uint32_t to, double weight,
                         bool two_way);
bool perron_builder_link(perron_builder *builder, perron_span from, perron_span to, double weight,
                         bool two_way);

/* Links between integer ids, within the declared range if there is one; or between nodes, if ids
 * are text. They go the same ways as the links before them. */
typedef struct perron_link_batch {
    size_t count;
    const uint64_t *ids[2];
    const double *weight; /* or NULL */
} perron_link_batch;

bool perron_builder_add_batch(perron_builder *builder, const perron_link_batch *batch);

/* Move the ids on to the given form, or to one that can hold `id`, if they have not reached it. */
bool perron_builder_widen(perron_builder *builder, perron_ids ids);
bool perron_builder_admit(perron_builder *builder, perron_span id);

/* Where ids are large, puts the batch's indices in the room after the last link. */
bool perron_builder_index_batch(perron_builder *builder, const perron_link_batch *batch);

/* Runs a task for each of the arrays, on several threads if they are long. */
void perron_builder_for_arrays(const perron_builder *builder, perron_task *task, void *context);

/* Replaces each node in the arrays by map[node]. */
void perron_builder_renumber(perron_builder *builder, const uint32_t *map);

/* Forgets the weights if they are all 1. For formats that cannot repeat a link. */
void perron_builder_drop_unit_weights(perron_builder *builder);

/* Numbers the nodes from 0 in their proper order, and sets `nodes` and `labels` (numbering.c). */
bool perron_builder_settle(perron_builder *builder);

#endif
