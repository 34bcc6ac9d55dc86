/* Finds the answer, and then puts the sections in order. */
#include "experiments/explain/explain.h"

#include <stdlib.h>

#include "core/problem.h"
#include "experiments/explain/lesson.h"
#include "perron/ranking.h"
#include "solvers/once.h"

static perron_status explain_ranking(const perron_lesson *lesson, perron_error *error) {
    perron_sheet *sheet = lesson->sheet;
    perron_sheet_heading(sheet, "The ranking");
    if (!lesson->scores) {
        perron_sheet_say(
            sheet, "There is none: each closed class keeps whatever score reaches it.\n", NULL);
        return PERRON_OK;
    }
    uint32_t nodes = perron_graph_nodes(lesson->graph);
    uint32_t top = lesson->options->top < nodes ? (uint32_t)lesson->options->top : nodes;
    perron_ranking ranking;
    perron_status status =
        perron_rank(lesson->graph, lesson->scores, lesson->error_bound, top, &ranking, error);
    if (status) {
        return status;
    }
    const perron_field fields[] = {{"rank"},
                                   {"score", lesson->fractions ? 'f' : 'g'},
                                   {"decimal", 'f', .omitted = !sheet->flint},
                                   {"in"},
                                   {"out"},
                                   {"node", 't'},
                                   {0}};
    perron_sheet_say(sheet,
                     top < nodes ? "The best @ scores in $x$, with each node's links in and out.\n"
                                 : "The scores in $x$, with each node's links in and out.\n",
                     PERRON_ITEMS(perron_whole(top)));
    perron_sheet_table(sheet, "ranks", NULL, fields);
    for (const perron_place *p = ranking.places; p < ranking.places + ranking.count; p++) {
        perron_label_buffer label;
        perron_sheet_row(sheet,
                         PERRON_ITEMS(perron_whole(p->rank), perron_score(lesson, p->node),
                                      perron_decimal(p->score),
                                      perron_whole(perron_graph_in_degree(lesson->graph, p->node)),
                                      perron_whole(perron_graph_out_degree(lesson->graph, p->node)),
                                      perron_name(lesson, p->node, &label)));
    }
    perron_sheet_table_end(sheet);
    perron_ranking_clear(&ranking);
    return PERRON_OK;
}

static perron_status explain_calculation(const perron_lesson *lesson, perron_error *error) {
    bool power = lesson->options->method == PERRON_EXPLAIN_POWER;
    perron_explain_matrices(lesson);
    if (!power) {
        perron_explain_system(lesson); /* which the sweeps work on */
    }
    perron_status status = perron_explain_iterates(lesson, error);
    if (power && !status) {
        perron_explain_system(lesson);
    }
    return status;
}

static perron_status write_sections(const perron_lesson *lesson, perron_error *error) {
    const perron_explain_options *options = lesson->options;
    perron_sheet *sheet = lesson->sheet;
    perron_sheet_begin(sheet);
    perron_write_field(sheet->writer, "alpha", perron_real(lesson->equation.alpha));
    perron_status status = perron_explain_structure(lesson, error);
    if (!status && !lesson->fractions && (options->calculation || options->exact)) {
        perron_sheet_paragraph(sheet);
        perron_sheet_say(
            sheet,
            "Matrices, iterates and fractions are shown for up to @ nodes, and this graph has @.\n",
            PERRON_ITEMS(perron_whole(PERRON_EXPLAIN_MAX_NODES),
                         perron_whole(lesson->equation.links->nodes)));
    }
    if (!status && options->calculation && lesson->fractions) {
        status = explain_calculation(lesson, error);
    }
    if (!status && options->calculation) {
        status = explain_ranking(lesson, error);
    }
    if (!status && options->node) {
        status = perron_explain_node(lesson, *options->node, error);
    }
    perron_sheet_end(sheet);
    return !status && sheet->out_of_memory ? PERRON_OUT_OF_MEMORY(error) : status;
}

static perron_status explain_small(perron_lesson lesson, perron_error *error) {
    flint_api flint;
    perron_status status = flint_load(&flint, error);
    if (status) {
        return status;
    }
    perron_fractions f;
    perron_fractions_init(&f, &flint, &lesson.equation);
    flint.fmpq_mat_init(lesson.answer, f.n, 1);
    lesson.fractions = &f;
    lesson.sheet->flint = lesson.options->exact ? &flint : NULL;
    bool unique = perron_fractions_solve(&f, lesson.answer);
    for (slong i = 0; i < f.n; i++) {
        lesson.scores[i] = perron_fraction_value(&f, perron_entry(lesson.answer, i, 0));
    }
    lesson.scores = unique ? lesson.scores : NULL;
    if (unique || !lesson.options->node) {
        status = write_sections(&lesson, error);
    } else {
        status = PERRON_FAIL(error, PERRON_BAD_INPUT,
                             "at alpha = 1 this graph has several closed classes, so a node has no "
                             "single score; use an alpha below 1");
    }
    lesson.sheet->flint = NULL;
    flint.fmpq_mat_clear(lesson.answer);
    perron_fractions_clear(&f);
    return status;
}

static perron_status explain_large(perron_lesson lesson, const perron_problem *problem,
                                   perron_error *error) {
    perron_report report = {0};
    perron_status status = perron_solve_fully(lesson.graph, problem, lesson.scores, &report, error);
    if (status == PERRON_BAD_INPUT && lesson.equation.alpha == 1 && !lesson.options->node) {
        lesson.scores = NULL; /* several closed classes, which the structure will show */
        return write_sections(&lesson, error);
    }
    lesson.error_bound = report.error_bound;
    return status ? status : write_sections(&lesson, error);
}

static perron_status check_options(const perron_equation *equation,
                                   const perron_explain_options *options, perron_error *error) {
    int most = options->exact ? PERRON_EXPLAIN_MAX_EXACT_STEPS : PERRON_EXPLAIN_MAX_STEPS;
    if (options->steps > (uint64_t)most) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "an explanation shows up to %d steps in %s", most,
                           options->exact ? "fractions" : "decimals");
    }
    if (equation->alpha == 1 && options->method != PERRON_EXPLAIN_POWER) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "at alpha = 1 the linear system is singular; explain power iteration, "
                           "or use an alpha below 1");
    }
    return PERRON_OK;
}

perron_status perron_explain(const perron_graph *graph, const perron_problem *problem,
                             const perron_explain_options *options, perron_writer *writer,
                             perron_error *error) {
    perron_sheet sheet = {writer, graph, .latex = options->latex};
    perron_lesson lesson = {graph, options, {perron_graph_links(graph)}, .sheet = &sheet};
    const perron_equation *equation = &lesson.equation;
    perron_jump_vectors jumps = {0};
    double *start = NULL;
    perron_status status = perron_pose(graph, problem, &jumps, &lesson.equation, error);
    if (status || (status = check_options(equation, options, error)) ||
        (status = perron_need_vector(equation, &lesson.scores, error))) {
        goto done;
    }
    if (options->start && ((status = perron_need_vector(equation, &start, error)) ||
                           (status = perron_to_distribution(graph, equation, "start",
                                                            options->start, start, error)))) {
        goto done;
    }
    lesson.start = start ? (perron_distribution){start} : equation->teleport;
    status = equation->links->nodes <= PERRON_EXPLAIN_MAX_NODES
                 ? explain_small(lesson, error)
                 : explain_large(lesson, problem, error);
done:
    free(start);
    free(lesson.scores);
    free(jumps.teleport);
    free(jumps.dangling);
    return status;
}
