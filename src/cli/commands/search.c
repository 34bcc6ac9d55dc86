/* perron search: the pages that hold some words, ranked. */
#include "perron/search.h"

#include <string.h>

#include "cli/console.h"
#include "cli/output.h"
#include "perron/open.h"
#include "web/buffer.h"

typedef struct arguments {
    perron_query query;
    int top;
    bool all;
    cli_output output;
} arguments;

static void write_rows(perron_writer *writer, const perron_hits *found) {
    static const perron_column columns[] = {{"rank"},  {"page"},    {"title"},
                                            {"score"}, {"text"},    {"pagerank"},
                                            {"boost"}, {"snippet"}, {0}};
    perron_write_table(writer, "results", columns);
    for (uint32_t k = 0; k < found->count; k++) {
        const perron_hit *hit = &found->hits[k];
        perron_write_row(writer,
                         (perron_cell[]){perron_count(hit->rank), perron_text(hit->page),
                                         perron_text(hit->title), perron_real(hit->score),
                                         perron_real(hit->text), perron_real(hit->pagerank),
                                         perron_real(hit->boost), perron_text(hit->snippet)});
    }
    perron_write_end(writer);
}

/* A URL, a title and a snippet are too wide for one row. */
static void write_paragraph(perron_writer *writer, const perron_hit *hit,
                            perron_search_order order) {
    perron_write_note(writer, "%2u. %s", hit->rank, hit->title[0] ? hit->title : hit->page);
    if (hit->title[0] && strcmp(hit->title, hit->page) != 0) {
        perron_write_note(writer, "    %s", hit->page);
    }
    perron_write_note(writer, "    %s", hit->snippet);
    if (order == PERRON_BY_BLEND) {
        perron_write_note(writer, "    score %.6g = text %.6g × boost %.4f, from pagerank %.6g",
                          hit->score, hit->text, hit->boost, hit->pagerank);
    } else {
        perron_write_note(writer, "    score %.6g by %s; text %.6g, pagerank %.6g", hit->score,
                          perron_search_order_names[order], hit->text, hit->pagerank);
    }
}

static void write_hits(perron_writer *writer, const perron_query *query, const perron_hits *found) {
    cli_say("%u of %u pages match", found->matches, found->pages);
    perron_write_field(writer, "by", perron_text(perron_search_order_names[query->order]));
    perron_write_field(writer, "pages", perron_count(found->pages));
    perron_write_field(writer, "matches", perron_count(found->matches));
    if (perron_writer_format(writer) != PERRON_WRITE_TABLE) {
        write_rows(writer, found);
        return;
    }
    for (uint32_t k = 0; k < found->count; k++) {
        if (k > 0) {
            perron_write_gap(writer);
        }
        write_paragraph(writer, &found->hits[k], query->order);
    }
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    perron_buffer words = {0};
    for (size_t k = 1; k < call->operands.count; k++) {
        perron_buffer_add(&words, call->operands.items[k], strlen(call->operands.items[k]));
        perron_buffer_add(&words, " ", 1);
    }
    perron_query query = given->query;
    query.words = perron_buffer_text(&words);
    query.top = given->all ? 0 : (uint32_t)given->top;

    perron_writer *writer = NULL;
    perron_site *site = NULL;
    perron_hits found = {0};
    perron_status status = words.failed ? PERRON_OUT_OF_MEMORY(error)
                                        : cli_output_open(&given->output, &writer, error);
    if (!status && !(status = perron_open_site(call->operands.items[0], &site, error)) &&
        !(status = perron_search(site, &query, &found, error))) {
        write_hits(writer, &query, &found);
    }
    perron_hits_clear(&found);
    perron_site_close(site);
    perron_buffer_clear(&words);
    return perron_writer_close(writer, status, error);
}

#define AT(field) offsetof(arguments, field)

static const cli_option options[] = {
    {"by", "blend|text|pagerank|subgraph", cli_choice, AT(query.order),
     "rank by BM25 boosted by PageRank, by BM25, by the site's PageRank, or by PageRank among the "
     "matches (blend)"},
    {"any", NULL, cli_flag, AT(query.any), "match pages with any of the words, not only with all"},
    {"top", "N", cli_int, AT(top), "list the best N pages (10)", .least = 1},
    {"all", NULL, cli_flag, AT(all), "list every page that matches"},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Search", options}},
    {&cli_output_options, AT(output)},
    {0},
};

const cli_command cli_search_command = {
    .name = "search",
    .operands = "SITE WORD...",
    .least_operands = 2,
    .most_operands = CLI_ANY,
    .summary = "find and rank the pages of a site that hold some words",
    .description = "Find and rank the pages that hold all the words. SITE is a crawl database, a "
                   "folder of pages, or example:eight-pages. Case, accents and punctuation are "
                   "ignored. Put -- before words that begin with a dash.",
    .example = "perron search example:eight-pages movies --by subgraph\n"
               "perron search example:eight-pages food clothes --format json",
    .parts = parts,
    .size = sizeof(arguments),
    .defaults = &(const arguments){.top = 10},
    .run = run,
};
