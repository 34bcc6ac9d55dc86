/* One node's equation with the numbers put in: which links bring it how much. */
#include <stdlib.h>

#include "core/order.h"
#include "experiments/explain/lesson.h"

enum {
    TERMS_WRITTEN_OUT = 4
};

/* Its score, times the chance of a step to the node, times α (or 1 − α, for jumps). */
typedef struct term {
    uint32_t source;
    perron_item score, chance, brings;
} term;

typedef struct account {
    const perron_lesson *lesson;
    uint32_t node;
    term *links; /* greatest first */
    size_t count;
    term dangling, jump;
    fmpq_mat_t pool; /* room for the fractions, on a small graph */
    slong pool_used;
} account;

/* A number whose fraction, if it can have one, is the caller's to set. */
static perron_item fresh(account *a, double value) {
    return (perron_item){perron_real(value),
                         a->lesson->fractions ? perron_entry(a->pool, a->pool_used++, 0) : NULL};
}

static perron_item plus(account *a, perron_item x, int sign, perron_item y) {
    perron_item result = fresh(a, x.cell.real + sign * y.cell.real);
    if (result.fraction) {
        const flint_api *flint = a->lesson->fractions->flint;
        (sign > 0 ? flint->fmpq_add : flint->fmpq_sub)((fmpq *)result.fraction, x.fraction,
                                                       y.fraction);
    }
    return result;
}

static term product(account *a, perron_item factor, perron_item score, perron_item chance) {
    perron_item brings = fresh(a, factor.cell.real * score.cell.real * chance.cell.real);
    if (brings.fraction) {
        const flint_api *flint = a->lesson->fractions->flint;
        flint->fmpq_mul((fmpq *)brings.fraction, factor.fraction, score.fraction);
        flint->fmpq_mul((fmpq *)brings.fraction, brings.fraction, chance.fraction);
    }
    return (term){.score = score, .chance = chance, .brings = brings};
}

static int greatest_first(const void *left, const void *right) {
    const term *a = left;
    const term *b = right;
    int order = PERRON_ORDER(b->brings.cell.real, a->brings.cell.real);
    return order ? order : PERRON_ORDER(a->source, b->source);
}

static void add_up_links(account *a) {
    const perron_lesson *lesson = a->lesson;
    const perron_links *links = lesson->equation.links;
    for (size_t t = 0; t < a->count; t++) {
        uint64_t k = links->start[a->node] + t;
        uint32_t j = links->source[k];
        perron_item chance = fresh(a, perron_link_weight(links, k) * links->share[j]);
        if (chance.fraction) {
            perron_fraction_of_p(lesson->fractions, a->node, j, (fmpq *)chance.fraction);
        }
        a->links[t] = product(a, perron_alpha(lesson), perron_score(lesson, j), chance);
        a->links[t].source = j;
    }
    qsort(a->links, a->count, sizeof *a->links, greatest_first);
}

static void add_up_jumps(account *a) {
    const perron_lesson *lesson = a->lesson;
    const perron_equation *equation = &lesson->equation;
    const perron_fractions *f = lesson->fractions;
    perron_item stuck = fresh(a, 0);
    for (uint32_t j = 0; j < equation->links->nodes; j++) {
        if (equation->links->share[j] == 0) {
            stuck = plus(a, stuck, 1, perron_score(lesson, j));
        }
    }
    perron_item one = fresh(a, 1);
    perron_item u = perron_decimal(perron_at(equation->dangling, a->node));
    perron_item v = perron_decimal(perron_at(equation->teleport, a->node));
    if (f) {
        f->flint->fmpq_set_si((fmpq *)one.fraction, 1, 1);
        u.fraction = perron_entry(f->dangling, a->node, 0);
        v.fraction = perron_entry(f->teleport, a->node, 0);
    }
    a->dangling = product(a, perron_alpha(lesson), stuck, u);
    a->jump = product(a, one, plus(a, one, -1, perron_alpha(lesson)), v);
}

static perron_item brought_from(account *a, size_t first) {
    perron_item total = fresh(a, 0);
    for (size_t t = first; t < a->count; t++) {
        total = plus(a, total, 1, a->links[t].brings);
    }
    return total;
}

static void say_equation(account *a) {
    const perron_lesson *lesson = a->lesson;
    perron_sheet *sheet = lesson->sheet;
    bool dangling = perron_graph_describe(lesson->graph)->dangling > 0;
    perron_label_buffer label;
    perron_item name = perron_name(lesson, a->node, &label);
    perron_sheet_say(sheet,
                     "Let $x$ be the score of @. Each link into it brings $α$ times its source's "
                     "score times the chance of that link.",
                     &name);
    perron_sheet_say(sheet,
                     dangling ? " Dangling nodes and random jumps bring the rest.\n"
                              : " Random jumps bring the rest.\n",
                     NULL);
    perron_sheet_item(sheet);
    perron_sheet_say(sheet, a->count ? "$x = @·(" : "$x = @·(0",
                     PERRON_ITEMS(perron_alpha(lesson)));
    for (size_t t = 0; t < a->count && t < TERMS_WRITTEN_OUT; t++) {
        perron_sheet_say(sheet, t ? " + @·@" : "@·@",
                         PERRON_ITEMS(a->links[t].score, a->links[t].chance));
    }
    perron_sheet_say(sheet, a->count > TERMS_WRITTEN_OUT ? " + …)" : ")", NULL);
    if (dangling) {
        perron_sheet_say(sheet, " + @·@·@",
                         PERRON_ITEMS(perron_alpha(lesson), a->dangling.score, a->dangling.chance));
    }
    perron_sheet_say(sheet, " + @·@$\n", PERRON_ITEMS(a->jump.score, a->jump.chance));
    perron_sheet_item(sheet);
    perron_sheet_say(sheet, dangling ? "$x = @ + @" : "$x = @",
                     PERRON_ITEMS(brought_from(a, 0), a->dangling.brings));
    perron_sheet_say(sheet, " + @ = @$\n",
                     PERRON_ITEMS(a->jump.brings, perron_score(lesson, a->node)));
}

static void show_term(const account *a, const char *by, const char *from, term t) {
    double part = t.brings.cell.real / a->lesson->scores[a->node];
    perron_sheet_row(a->lesson->sheet, PERRON_ITEMS(perron_word(by), t.score, t.chance, t.brings,
                                                    perron_decimal(part), perron_word(from)));
}

static void show_terms(account *a) {
    const perron_lesson *lesson = a->lesson;
    static const perron_field fields[] = {
        {"by", 't'}, {"score", 'g'}, {"chance", 'g'}, {"brings", 'g'}, {"part", '%'}, {"from", 't'},
        {0}};
    size_t listed = a->count < lesson->options->top ? a->count : lesson->options->top;
    perron_sheet_table(lesson->sheet, "terms", NULL, fields);
    for (size_t t = 0; t < listed; t++) {
        perron_label_buffer label;
        show_term(a, "link", perron_graph_label(lesson->graph, a->links[t].source, &label),
                  a->links[t]);
    }
    if (listed < a->count) {
        char count[32];
        snprintf(count, sizeof count, "%zu more", a->count - listed);
        show_term(a, "other links", count, (term){.brings = brought_from(a, listed)});
    }
    if (perron_graph_describe(lesson->graph)->dangling > 0) {
        show_term(a, "dangling nodes", NULL, a->dangling);
    }
    show_term(a, "random jumps", NULL, (term){.chance = a->jump.chance, .brings = a->jump.brings});
    show_term(a, "total", NULL, (term){.brings = perron_score(lesson, a->node)});
    perron_sheet_table_end(lesson->sheet);
}

perron_status perron_explain_node(const perron_lesson *lesson, uint32_t node, perron_error *error) {
    const perron_fractions *f = lesson->fractions;
    account a = {lesson, node, .count = perron_graph_in_degree(lesson->graph, node)};
    a.links = perron_allocate(a.count, sizeof *a.links);
    if (!a.links) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if (f) { /* a link takes two and is in two sums, and each node may dangle */
        f->flint->fmpq_mat_init(a.pool, 5 * f->n + 8, 1);
    }
    add_up_links(&a);
    add_up_jumps(&a);
    perron_label_buffer label;
    perron_write_field(lesson->sheet->writer, "node", perron_name(lesson, node, &label).cell);
    perron_sheet_heading(lesson->sheet, "One node's equation");
    say_equation(&a);
    show_terms(&a);
    if (f) {
        f->flint->fmpq_mat_clear(a.pool);
    }
    free(a.links);
    return PERRON_OK;
}
