/* Components, dangling nodes, closed classes and periods, and what they mean for convergence. */
#include <stdlib.h>

#include "core/order.h"
#include "experiments/explain/lesson.h"
#include "experiments/period.h"

enum {
    NAMES_LISTED = 3
};

typedef struct closed_class {
    uint32_t size, period, first; /* `first` is its lowest node */
    const uint32_t *members;
} closed_class;

static int largest_first(const void *left, const void *right) {
    const closed_class *a = left;
    const closed_class *b = right;
    return a->size != b->size ? PERRON_ORDER(b->size, a->size) : PERRON_ORDER(a->first, b->first);
}

/* Names `count` nodes, or a few of them on a large graph. `first` has the @ for the first. */
static void say_names(const perron_lesson *lesson, const char *first, const uint32_t *nodes,
                      uint32_t count) {
    uint32_t most = lesson->fractions ? PERRON_EXPLAIN_MAX_NODES : NAMES_LISTED;
    for (uint32_t k = 0; k < count && k < most; k++) {
        perron_label_buffer label;
        perron_sheet_say(lesson->sheet, k ? ", @" : first,
                         PERRON_ITEMS(perron_name(lesson, nodes[k], &label)));
    }
    perron_sheet_say(lesson->sheet, count > most ? " and @ more" : "",
                     PERRON_ITEMS(perron_whole(count - most)));
}

static void say_dangling(const perron_lesson *lesson) {
    const perron_links *links = lesson->equation.links;
    uint32_t count = perron_graph_describe(lesson->graph)->dangling;
    uint32_t first[PERRON_EXPLAIN_MAX_NODES] = {0};
    for (uint32_t i = 0, found = 0; found < count && found < PERRON_EXPLAIN_MAX_NODES; i++) {
        first[found] = i;
        found += links->share[i] == 0;
    }
    perron_sheet_say(lesson->sheet,
                     count == 0   ? "No node dangles: each has a way out"
                     : count == 1 ? "There is one dangling node, with no way out:"
                                  : "There are @ dangling nodes, with no way out:",
                     PERRON_ITEMS(perron_whole(count)));
    say_names(lesson, " @", first, count);
    perron_sheet_say(lesson->sheet, ".\n", NULL);
}

static void say_components(const perron_lesson *lesson, perron_components *components) {
    perron_sheet *sheet = lesson->sheet;
    uint32_t largest = 0;
    for (uint32_t c = 0; c < components->count; c++) {
        uint32_t size = components->start[c + 1] - components->start[c];
        largest = size > largest ? size : largest;
    }
    perron_write_field(sheet->writer, "components", perron_count(components->count));
    perron_write_field(sheet->writer, "largest_component", perron_count(largest));
    if (components->count == 1) {
        perron_sheet_say(sheet, "Every node can reach every other: one strong component.\n", NULL);
        return;
    }
    perron_sheet_say(sheet,
                     "There are @ strong components: groups whose nodes can all reach one another.",
                     PERRON_ITEMS(perron_whole(components->count)));
    if (!lesson->fractions) {
        perron_sheet_say(sheet, " The size of the largest is @.\n",
                         PERRON_ITEMS(perron_whole(largest)));
        return;
    }
    perron_sheet_say(sheet, " Links between them lead only forward, in this order:", NULL);
    for (uint32_t c = 0; c < components->count; c++) {
        uint32_t *members = components->order + components->start[c];
        uint32_t size = components->start[c + 1] - components->start[c];
        qsort(members, size, sizeof *members, perron_by_uint32);
        say_names(lesson, " (@", members, size);
        perron_sheet_say(sheet, c + 1 < components->count ? ")" : ").\n", NULL);
    }
}

static void say_classes(const perron_lesson *lesson, const closed_class *classes, uint32_t count) {
    perron_sheet *sheet = lesson->sheet;
    perron_sheet_paragraph(sheet);
    perron_sheet_say(sheet,
                     "A closed class is a group that the surfer can leave only by a random jump. "
                     "Its period is the greatest common divisor of the lengths of its cycles.",
                     NULL);
    if (perron_graph_describe(lesson->graph)->dangling > 0) {
        perron_sheet_say(sheet, " A dangling node counts as linking to wherever its score is sent.",
                         NULL);
    }
    perron_sheet_say(
        sheet, count == 1 ? " There is one closed class:\n" : " There are @ closed classes:\n",
        PERRON_ITEMS(perron_whole(count)));
    perron_write_field(sheet->writer, "closed_classes", perron_count(count));
    perron_write_list(sheet->writer, "classes");
    for (const closed_class *c = classes;
         c < classes + count && (uint64_t)(c - classes) < lesson->options->top; c++) {
        perron_label_buffer label;
        perron_sheet_item(sheet);
        perron_sheet_say(sheet, "size @, period @:",
                         PERRON_ITEMS(perron_whole(c->size), perron_whole(c->period)));
        say_names(lesson, " @", c->members, c->size);
        perron_sheet_say(sheet, "\n", NULL);
        perron_write_object(sheet->writer, NULL);
        perron_write_field(sheet->writer, "size", perron_count(c->size));
        perron_write_field(sheet->writer, "period", perron_count(c->period));
        perron_write_field(sheet->writer, "first", perron_name(lesson, c->first, &label).cell);
        perron_write_end(sheet->writer);
    }
    perron_write_end(sheet->writer);
    if (count > lesson->options->top) {
        perron_sheet_item(sheet);
        perron_sheet_say(sheet, "and @ more, none larger\n",
                         PERRON_ITEMS(perron_whole(count - lesson->options->top)));
    }
    perron_sheet_paragraph(sheet);
    perron_sheet_say(
        sheet,
        count > 1 ? "So $α = 1$ has no single answer, and for any lower $α$ the second eigenvalue "
                    "of $G$ is $α$.\n"
        : classes->period > 1
            ? "So $α = 1$ has one answer, but power iteration may cycle and never find it. For any "
              "lower $α$, the second eigenvalue of $G$ has size $α$.\n"
            : "So even $α = 1$ has one answer, and power iteration finds it.\n",
        NULL);
}

/* The chain's extra state is no node. It has the highest number, so sorting puts it last. */
static closed_class class_of(perron_chain *chain, uint32_t which, uint32_t period, uint32_t nodes) {
    perron_closed_class c = perron_chain_class(chain, which);
    qsort(c.members, c.size, sizeof *c.members, perron_by_uint32);
    return (closed_class){c.size - (c.members[c.size - 1] == nodes), period, c.members[0],
                          c.members};
}

static perron_status explain_classes(const perron_lesson *lesson, perron_error *error) {
    const perron_equation *equation = &lesson->equation;
    perron_chain chain;
    perron_status status = perron_chain_build(equation->links, equation->dangling, &chain, error);
    uint32_t *periods = status ? NULL : perron_chain_periods(&chain);
    closed_class *classes = perron_allocate(chain.closed_count, sizeof *classes);
    if (!status && !(periods && classes)) {
        status = PERRON_OUT_OF_MEMORY(error);
    }
    if (!status) {
        for (uint32_t c = 0; c < chain.closed_count; c++) {
            classes[c] = class_of(&chain, c, periods[c], equation->links->nodes);
        }
        qsort(classes, chain.closed_count, sizeof *classes, largest_first);
        say_classes(lesson, classes, chain.closed_count);
    }
    free(classes);
    free(periods);
    perron_chain_clear(&chain);
    return status;
}

perron_status perron_explain_structure(const perron_lesson *lesson, perron_error *error) {
    const perron_graph_info *info = perron_graph_describe(lesson->graph);
    perron_writer *writer = lesson->sheet->writer;
    perron_components components;
    perron_status status =
        perron_components_find(lesson->equation.links, false, &components, error);
    if (!status) {
        perron_sheet_heading(lesson->sheet, "The graph");
        perron_write_object(writer, "graph");
        perron_write_field(writer, "nodes", perron_count(info->nodes));
        perron_write_field(writer, "links", perron_count(info->links));
        perron_write_field(writer, "dangling", perron_count(info->dangling));
        perron_sheet_say(lesson->sheet, "Nodes: @. Links: @.\n",
                         PERRON_ITEMS(perron_whole(info->nodes), perron_whole(info->links)));
        say_dangling(lesson);
        say_components(lesson, &components);
    }
    perron_components_clear(&components);
    if (!status && !(status = explain_classes(lesson, error))) {
        perron_write_end(writer);
    }
    return status;
}
