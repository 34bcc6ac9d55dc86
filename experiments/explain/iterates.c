/* The first steps of power iteration, Gauss–Seidel or Jacobi, each with its true error. */
#include <math.h>

#include "experiments/explain/lesson.h"

typedef struct iteration {
    const perron_lesson *lesson;
    fmpq_mat_t y, old;
    fmpq_mat_t x; /* y with sum 1 */
    fmpq_t entry, sum;
} iteration;

static const struct {
    const char *heading, *rule;
} methods[] = {
    [PERRON_EXPLAIN_POWER] = {"Power iteration", " Repeat $x ← Gx$.\n"},
    [PERRON_EXPLAIN_GAUSS_SEIDEL] =
        {"Gauss-Seidel sweeps",
         " Solve row $i$ of the system for $y(i)$, from the top down, using each new value at "
         "once. The table shows $y$ scaled to sum 1, and the sum that it had.\n"},
    [PERRON_EXPLAIN_JACOBI] =
        {"Jacobi iteration",
         " Solve row $i$ of the system for $y(i)$, using only the last step's values. The table "
         "shows $y$ scaled to sum 1, and the sum that it had.\n"},
};

static void multiply_by_g(iteration *it, slong i) {
    const perron_fractions *f = it->lesson->fractions;
    f->flint->fmpq_set_si(it->sum, 0, 1);
    for (slong j = 0; j < f->n; j++) {
        perron_fraction_of_g(f, i, j, it->entry);
        f->flint->fmpq_addmul(it->sum, it->entry, perron_entry(it->old, j, 0));
    }
    f->flint->fmpq_set(perron_entry(it->y, i, 0), it->sum);
}

static void solve_row(iteration *it, slong i, const fmpq_mat_t others) {
    const perron_fractions *f = it->lesson->fractions;
    f->flint->fmpq_set(it->sum, perron_entry(f->teleport, i, 0));
    for (slong j = 0; j < f->n; j++) {
        if (j != i) {
            perron_system_entry(it->lesson, i, j, it->entry);
            f->flint->fmpq_submul(it->sum, it->entry, perron_entry(others, j, 0));
        }
    }
    perron_system_entry(it->lesson, i, i, it->entry);
    f->flint->fmpq_div(perron_entry(it->y, i, 0), it->sum, it->entry);
}

/* Fractions grow with every step, so those that will be shown as decimals are rounded to doubles.
 */
static void take_a_step(iteration *it) {
    const perron_fractions *f = it->lesson->fractions;
    const perron_explain_options *options = it->lesson->options;
    f->flint->fmpq_mat_set(it->old, it->y);
    for (slong i = 0; i < f->n; i++) {
        if (options->method == PERRON_EXPLAIN_POWER) {
            multiply_by_g(it, i);
        } else {
            solve_row(it, i, options->method == PERRON_EXPLAIN_JACOBI ? it->old : it->y);
        }
        fmpq *value = perron_entry(it->y, i, 0);
        if (!options->exact) {
            perron_fraction_set(f, value, perron_fraction_value(f, value));
        }
    }
}

/* ‖x − answer‖₁, or NaN if there is no single answer. */
static double error_of(iteration *it) {
    const perron_fractions *f = it->lesson->fractions;
    double error = it->lesson->scores ? 0 : NAN;
    for (slong i = 0; i < f->n; i++) {
        f->flint->fmpq_sub(it->entry, perron_entry(it->x, i, 0),
                           perron_entry(it->lesson->answer, i, 0));
        error += fabs(perron_fraction_value(f, it->entry));
    }
    return error;
}

/* Returns the step's error. */
static double show_step(iteration *it, uint64_t step, double last_error) {
    const perron_lesson *lesson = it->lesson;
    const perron_fractions *f = lesson->fractions;
    f->flint->fmpq_mat_set(it->x, it->y);
    perron_fractions_normalise(f, it->x);
    f->flint->fmpq_set_si(it->sum, 0, 1);
    perron_item items[PERRON_EXPLAIN_MAX_NODES + 4] = {perron_whole(step)};
    for (slong i = 0; i < f->n; i++) {
        items[1 + i] = perron_ratio(lesson, perron_entry(it->x, i, 0));
        f->flint->fmpq_add(it->sum, it->sum, perron_entry(it->y, i, 0));
    }
    double error = error_of(it);
    bool mere_rounding = !lesson->options->exact && error < 1e-13;
    items[f->n + 1] = perron_decimal(error);
    items[f->n + 2] = perron_decimal(mere_rounding && error > 0 ? NAN : error / last_error);
    items[f->n + 3] = perron_ratio(lesson, it->sum);
    perron_sheet_row(lesson->sheet, items);
    return error;
}

static bool too_long(const iteration *it) {
    const perron_fractions *f = it->lesson->fractions;
    bool found = false;
    for (slong i = 0; i < f->n; i++) {
        const fmpz *denominator = fmpq_denref(perron_entry(it->y, i, 0));
        found |= f->flint->fmpz_sizeinbase(denominator, 10) > PERRON_EXPLAIN_MAX_DIGITS;
    }
    return found;
}

static perron_status show_steps(iteration *it, perron_error *failure) {
    const perron_lesson *lesson = it->lesson;
    bool power = lesson->options->method == PERRON_EXPLAIN_POWER;
    const perron_field fields[] = {{"step"},       {"scores", 'f', true},          {"error", 'e'},
                                   {"ratio", 'r'}, {"sum", 'f', .omitted = power}, {0}};
    perron_fractions_vector(lesson->fractions, lesson->start, it->y);
    if (!power && lesson->options->start) {
        perron_scale_to_system(lesson, it->y);
    }
    perron_sheet_table(lesson->sheet, "iterates", NULL, fields);
    double error = show_step(it, 0, NAN);
    perron_status status = PERRON_OK;
    for (uint64_t step = 1; step <= lesson->options->steps && !status; step++) {
        take_a_step(it);
        if (too_long(it)) {
            status = PERRON_FAIL(failure, PERRON_TOO_BIG,
                                 "the fractions of step %d have over %d digits; ask for fewer "
                                 "steps, or for decimals",
                                 (int)step, PERRON_EXPLAIN_MAX_DIGITS);
        } else {
            error = show_step(it, step, error);
        }
    }
    perron_sheet_table_end(lesson->sheet);
    return status;
}

perron_status perron_explain_iterates(const perron_lesson *lesson, perron_error *error) {
    const flint_api *flint = lesson->fractions->flint;
    perron_explained_method method = lesson->options->method;
    perron_sheet *sheet = lesson->sheet;
    perron_sheet_heading(sheet, methods[method].heading);
    perron_sheet_say(
        sheet, lesson->options->start ? "Start from the given vector." : "Start from $v$.", NULL);
    perron_sheet_say(sheet, methods[method].rule, NULL);
    if (lesson->scores) {
        perron_sheet_say(sheet,
                         "The error adds up each score's distance from the answer (the 1-norm). "
                         "The ratio is this error over the last",
                         NULL);
        perron_sheet_say(
            sheet, method == PERRON_EXPLAIN_POWER ? ", and is never above $α$.\n" : ".\n", NULL);
    }
    iteration it = {lesson};
    fmpq_mat_struct *vectors[] = {it.y, it.old, it.x};
    for (size_t k = 0; k < 3; k++) {
        flint->fmpq_mat_init(vectors[k], lesson->fractions->n, 1);
    }
    flint->fmpq_init(it.entry);
    flint->fmpq_init(it.sum);
    perron_status status = show_steps(&it, error);
    flint->fmpq_clear(it.entry);
    flint->fmpq_clear(it.sum);
    for (size_t k = 0; k < 3; k++) {
        flint->fmpq_mat_clear(vectors[k]);
    }
    return status;
}
