/* Courses write link matrices both ways round. Only sums of 1, or symmetry, settle which. */
#include <stdlib.h>

#include "core/order.h"
#include "io/formats/matrix.h"

typedef struct entry {
    uint32_t row, column;
    double value;
} entry;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    return a->row != b->row ? PERRON_ORDER(a->row, b->row) : PERRON_ORDER(a->column, b->column);
}

static bool is_symmetric(const perron_builder *builder) {
    size_t count = perron_builder_links(builder);
    entry *entries = perron_allocate(count, sizeof *entries);
    if (!entries) {
        return PERRON_EXHAUSTED(builder->text);
    }
    for (size_t k = 0; k < count; k++) {
        entries[k] = (entry){builder->arrays[PERRON_FROM].node[k],
                             builder->arrays[PERRON_TO].node[k], builder->weight[k]};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    bool symmetric = true;
    for (size_t k = 0; symmetric && k < count; k++) {
        entry mirror = {entries[k].column, entries[k].row};
        const entry *found = bsearch(&mirror, entries, count, sizeof *entries, compare_entries);
        symmetric = found && found->value == entries[k].value;
    }
    free(entries);
    return symmetric;
}

/* Whether each row (PERRON_FROM) or column (PERRON_TO) is empty or sums to 1, with fractions. */
static bool is_stochastic(const perron_builder *builder, int side) {
    double *sums = perron_allocate_zeroed(builder->nodes, sizeof *sums);
    if (!sums) {
        return PERRON_EXHAUSTED(builder->text);
    }
    bool stochastic = false;
    for (size_t k = 0; k < perron_builder_links(builder); k++) {
        sums[builder->arrays[side].node[k]] += builder->weight[k];
        stochastic |= builder->weight[k] < 1;
    }
    for (uint32_t node = 0; node < builder->nodes; node++) {
        stochastic &= perron_sums_to_one(sums[node]);
    }
    free(sums);
    return stochastic;
}

bool perron_choose_sources(perron_reader *reader) {
    const perron_builder *builder = &reader->builder;
    if (reader->options.sources || builder->undirected) {
        return true;
    }
    bool rows = is_stochastic(builder, PERRON_FROM);
    bool columns = is_stochastic(builder, PERRON_TO);
    reader->summary.sources = columns && !rows ? PERRON_SOURCES_COLUMNS : PERRON_SOURCES_ROWS;
    return rows != columns || is_symmetric(builder) ||
           PERRON_REFUSE(reader->text, "the matrix does not show which way its links run; say "
                                       "--sources rows if entry (i, j) is a link from i to j, or "
                                       "--sources columns if it is from j to i");
}
