#include "cli/web.h"

#include "perron/url.h"

/* The option's `least` is its bit. */
static perron_status add_step(const cli_option *option, const char *text, void *field,
                              perron_error *error) {
    (void)text, (void)error;
    *(unsigned *)field |= (unsigned)option->least;
    return PERRON_OK;
}

static const cli_option step_options[] = {
    {"drop-tracking", NULL, add_step, 0, "drop utm_source, gclid and the like from the query",
     .least = PERRON_URL_DROP_TRACKING},
    {"sort-query", NULL, add_step, 0, "sort the query's parameters by name",
     .least = PERRON_URL_SORT_QUERY},
    {"drop-index", NULL, add_step, 0, "take /a/index.html to be /a/",
     .least = PERRON_URL_DROP_INDEX},
    {"drop-trailing-slash", NULL, add_step, 0, "take /a/ to be /a",
     .least = PERRON_URL_DROP_TRAILING_SLASH},
    {0},
};

const cli_group cli_unsafe_step_options = {"Unsafe steps, which may join different pages",
                                           step_options};

void cli_write_duplicates(perron_writer *writer, const perron_duplicates *duplicates,
                          uint32_t most) {
    static const perron_column columns[] = {
        {"group"}, {"kind"}, {"jaccard", .style = 'f', .digits = 3}, {"page"}, {0}};
    if (duplicates->count == 0 && perron_writer_format(writer) == PERRON_WRITE_TABLE) {
        return;
    }
    perron_write_table(writer, "duplicates", columns);
    for (size_t k = 0; k < duplicates->count && duplicates->members[k].group <= most; k++) {
        const perron_duplicate *member = &duplicates->members[k];
        bool first = k == 0 || member[-1].group != member->group;
        const char *kind = member->identical ? "exact" : "near";
        perron_write_row(writer,
                         (perron_cell[]){perron_count(member->group),
                                         perron_text(first ? "first" : kind),
                                         first ? perron_none() : perron_real(member->jaccard),
                                         perron_text(member->page)});
    }
    perron_write_end(writer);
}
