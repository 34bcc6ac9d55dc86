/* What the sections of an explanation share. */
#ifndef PERRON_EXPERIMENTS_EXPLAIN_LESSON_H
#define PERRON_EXPERIMENTS_EXPLAIN_LESSON_H

#include "experiments/explain/sheet.h"

typedef struct perron_lesson {
    const perron_graph *graph;
    const perron_explain_options *options;
    perron_equation equation;
    perron_distribution start;
    perron_sheet *sheet;

    double *scores;     /* NULL if α = 1 and there is no single answer */
    double error_bound; /* of those */

    /* On a small graph, all is worked in fractions, even if it is shown in decimals. */
    const perron_fractions *fractions; /* NULL on a large one */
    fmpq_mat_t answer;
} perron_lesson;

perron_status perron_explain_structure(const perron_lesson *lesson, perron_error *error);
perron_status perron_explain_node(const perron_lesson *lesson, uint32_t node, perron_error *error);

/* These need a small graph. */
void perron_explain_matrices(const perron_lesson *lesson);
void perron_explain_system(const perron_lesson *lesson);
perron_status perron_explain_iterates(const perron_lesson *lesson, perron_error *error);

/* Entry (i, j) of I − αP. P's dangling columns are zero if u = v and α < 1, and otherwise filled.
 */
void perron_system_entry(const perron_lesson *lesson, slong i, slong j, fmpq_t out);

/* Scales x, which has sum 1, to the size at which it would solve that system. Needs α < 1. */
void perron_scale_to_system(const perron_lesson *lesson, fmpq_mat_t x);

#define PERRON_ITEMS(...) ((const perron_item[]){__VA_ARGS__})

static inline perron_item perron_word(const char *text) {
    return (perron_item){perron_text(text)};
}

static inline perron_item perron_whole(uint64_t count) {
    return (perron_item){perron_count(count)};
}

static inline perron_item perron_decimal(double value) {
    return (perron_item){perron_real(value)};
}

static inline perron_item perron_ratio(const perron_lesson *lesson, const fmpq *fraction) {
    return (perron_item){perron_real(perron_fraction_value(lesson->fractions, fraction)), fraction};
}

static inline perron_item perron_name(const perron_lesson *lesson, uint32_t node,
                                      perron_label_buffer *buffer) {
    return perron_word(perron_graph_label(lesson->graph, node, buffer));
}

static inline perron_item perron_alpha(const perron_lesson *lesson) {
    return (perron_item){perron_real(lesson->equation.alpha),
                         lesson->fractions ? lesson->fractions->alpha : NULL};
}

static inline perron_item perron_score(const perron_lesson *lesson, uint32_t node) {
    return (perron_item){perron_real(lesson->scores[node]),
                         lesson->fractions ? perron_entry(lesson->answer, node, 0) : NULL};
}

#endif
