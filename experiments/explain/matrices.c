/* A, P and G, and the linear system. */
#include "experiments/explain/lesson.h"

enum {
    MAX_BESIDE = 2
};

static bool has_dangling(const perron_lesson *lesson) {
    return perron_graph_describe(lesson->graph)->dangling > 0;
}

/* Whether the dangling columns only rescale the answer, so that they may be left empty. */
static bool leaves_columns_empty(const perron_lesson *lesson) {
    const perron_equation *equation = &lesson->equation;
    return equation->alpha < 1 && equation->dangling.values == equation->teleport.values;
}

void perron_system_entry(const perron_lesson *lesson, slong i, slong j, fmpq_t out) {
    const perron_fractions *f = lesson->fractions;
    fmpq_t p;
    f->flint->fmpq_init(p);
    (leaves_columns_empty(lesson) ? perron_fraction_of_p : perron_fraction_of_filled_p)(f, i, j, p);
    f->flint->fmpq_set_si(out, i == j, 1);
    f->flint->fmpq_submul(out, f->alpha, p);
    f->flint->fmpq_clear(p);
}

void perron_scale_to_system(const perron_lesson *lesson, fmpq_mat_t x) {
    const perron_fractions *f = lesson->fractions;
    fmpq_t jumping; /* the part of x that jumps along v in a step */
    f->flint->fmpq_init(jumping);
    f->flint->fmpq_set_si(jumping, 1, 1);
    for (slong j = 0; j < f->n; j++) {
        if (lesson->equation.links->share[j] > 0 || !leaves_columns_empty(lesson)) {
            f->flint->fmpq_submul(jumping, f->alpha, perron_entry(x, j, 0));
        }
    }
    for (slong j = 0; j < f->n; j++) {
        f->flint->fmpq_div(perron_entry(x, j, 0), perron_entry(x, j, 0), jumping);
    }
    f->flint->fmpq_clear(jumping);
}

/* A column to the right of a matrix. */
typedef struct beside {
    const char *name;
    const fmpq_mat_struct *vector;
} beside;

/* `entry` is NULL for I − αP. `columns` ends in one with no name. */
static void show_matrix(const perron_lesson *lesson, const char *name, perron_fraction_entry *entry,
                        const beside *columns) {
    const perron_fractions *f = lesson->fractions;
    perron_field fields[MAX_BESIDE + 3] = {{"node", 't'}, {"entries", 'g', true}};
    for (size_t k = 0; columns[k].name; k++) {
        fields[k + 2] = (perron_field){columns[k].name, 'g'};
    }
    fmpq_mat_t row;
    f->flint->fmpq_mat_init(row, 1, f->n);
    char corner[16];
    snprintf(corner, sizeof corner, "%s =", name);
    perron_sheet_table(lesson->sheet, name, entry ? corner : "", fields);
    for (slong i = 0; i < f->n; i++) {
        perron_label_buffer label;
        perron_item items[1 + PERRON_EXPLAIN_MAX_NODES + MAX_BESIDE] = {
            perron_name(lesson, (uint32_t)i, &label)};
        for (slong j = 0; j < f->n; j++) {
            fmpq *value = perron_entry(row, 0, j);
            entry ? entry(f, i, j, value) : perron_system_entry(lesson, i, j, value);
            items[1 + j] = perron_ratio(lesson, value);
        }
        for (slong k = 0; columns[k].name; k++) {
            items[1 + f->n + k] = perron_ratio(lesson, perron_entry(columns[k].vector, i, 0));
        }
        perron_sheet_row(lesson->sheet, items);
    }
    perron_sheet_table_end(lesson->sheet);
    f->flint->fmpq_mat_clear(row);
}

static void entry_of_a(const perron_fractions *f, slong i, slong j, fmpq_t out) {
    f->flint->fmpq_set(out, perron_entry(f->weights, i, j));
}

void perron_explain_matrices(const perron_lesson *lesson) {
    const perron_fractions *f = lesson->fractions;
    const perron_equation *equation = &lesson->equation;
    perron_sheet *sheet = lesson->sheet;
    const beside nothing[] = {{0}};
    perron_sheet_heading(sheet, "The matrices");
    perron_sheet_say(sheet,
                     equation->links->weight
                         ? "Column $j$ of $A$ holds the weights of the links out of node $j$.\n"
                         : "Column $j$ of $A$ has a 1 for each link out of node $j$.\n",
                     NULL);
    show_matrix(lesson, "A", entry_of_a, nothing);

    perron_sheet_paragraph(sheet);
    perron_sheet_say(
        sheet,
        "Divide each column by its sum: $P(i, j)$ is the chance of a click from $j$ to $i$.\n",
        NULL);
    if (has_dangling(lesson)) {
        perron_sheet_say(
            sheet,
            equation->dangling.values
                ? "A dangling node's column is empty, so fill it with the dangling vector $u$.\n"
                : "A dangling node's column is empty, so fill it with $1/@$.\n",
            PERRON_ITEMS(perron_whole((uint64_t)f->n)));
    }
    show_matrix(lesson, "P", perron_fraction_of_filled_p, nothing);

    perron_sheet_paragraph(sheet);
    perron_sheet_say(sheet, "The surfer clicks with chance $α = @$, and otherwise jumps",
                     PERRON_ITEMS(perron_alpha(lesson)));
    if (equation->teleport.values) {
        perron_sheet_say(sheet,
                         " to node $i$ with chance $v(i)$. That gives the Google matrix, $G(i, j) "
                         "= αP(i, j) + (1 − α)v(i)$.\n",
                         NULL);
    } else {
        perron_sheet_say(
            sheet,
            " to any node: $v(i) = 1/@$. That gives the Google matrix, $G = αP + (1 − α)/@$.\n",
            PERRON_ITEMS(perron_whole((uint64_t)f->n), perron_whole((uint64_t)f->n)));
    }
    perron_sheet_say(sheet, "PageRank is the vector $x$ with sum 1 and $Gx = x$.\n", NULL);
    show_matrix(lesson, "G", perron_fraction_of_g,
                equation->teleport.values ? (const beside[]){{"v", f->teleport}, {0}} : nothing);
}

void perron_explain_system(const perron_lesson *lesson) {
    const perron_fractions *f = lesson->fractions;
    perron_sheet *sheet = lesson->sheet;
    perron_sheet_heading(sheet, "The linear system");
    if (lesson->equation.alpha == 1) {
        perron_sheet_say(
            sheet, "With no jumps, $Gx = x$ is $(I − P)x = 0$, and $I − P$ is singular.\n", NULL);
        show_matrix(lesson, "system", NULL, (const beside[]){{0}});
        return;
    }
    perron_sheet_say(sheet,
                     "$Gx = x$ says that $(I − αP)x$ is a multiple of $v$. So solve $(I − αP)y = "
                     "v$, and scale $y$ to sum 1.",
                     NULL);
    if (has_dangling(lesson) && leaves_columns_empty(lesson)) {
        perron_sheet_say(sheet,
                         " Here the dangling columns of $P$ may stay empty: filling them would "
                         "only change the multiple.",
                         NULL);
    }
    perron_sheet_say(sheet, " These are $I − αP$, $v$ and the solution $y$.\n", NULL);
    fmpq_mat_t y;
    f->flint->fmpq_mat_init(y, f->n, 1);
    f->flint->fmpq_mat_set(y, lesson->answer);
    perron_scale_to_system(lesson, y);
    show_matrix(lesson, "system", NULL, (const beside[]){{"v", f->teleport}, {"y", y}, {0}});
    f->flint->fmpq_mat_clear(y);
}
