/* perron crawl: a site's pages into a database, and then a look at what came. */
#include "perron/crawl.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/ranks.h"
#include "cli/web.h"
#include "perron/method.h"
#include "perron/solvers.h"

enum {
    TOP = 10,
    SHOWN_GROUPS = 10, /* of duplicates, in the aligned format */
    SHOWN_PROBLEMS = 20,
};

typedef struct arguments {
    perron_crawl_options crawl;
    int max_pages;
    int scope; /* 1 + the one that --scope named, or 0 */
    const char *database;
    cli_input input;
    cli_output output;
} arguments;

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = 1;
}

static bool is_interrupted(void *context) {
    (void)context;
    return interrupted;
}

/* The first signal asks the crawl to stop. A second one ends the program, which loses nothing. */
static void on_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void show_progress(void *context, const perron_crawl_event *event) {
    uint64_t *problems = context;
    const perron_crawl_counts *counts = &event->counts;
    /* The start's own failure ends the crawl, with a message of its own. */
    if (event->problem && counts->pages + counts->queued > 0 && ++*problems <= SHOWN_PROBLEMS) {
        cli_say("%s: %s", event->url, event->problem);
    }
    cli_progress("%" PRIu64 " pages, %" PRIu64 " failed, %" PRIu64 " queued: %s", counts->pages,
                 counts->failed, counts->queued, event->url);
}

static perron_status crawl(const arguments *given, const char *start, perron_crawl_counts *counts,
                           perron_error *error) {
    uint64_t problems = 0;
    perron_crawl_options options = given->crawl;
    options.progress = show_progress;
    options.cancelled = is_interrupted;
    options.context = &problems;
    on_signals(interrupt);
    perron_status status = perron_crawl(start, given->database, &options, counts, error);
    on_signals(SIG_DFL);
    if (problems > SHOWN_PROBLEMS) {
        cli_say("and %" PRIu64 " more problems, which the database's table 'urls' lists",
                problems - SHOWN_PROBLEMS);
    }
    if (status && counts->pages > 0) {
        perron_error_set(error, "%s; the same command resumes the crawl", error->message);
    }
    return status;
}

typedef struct findings {
    perron_crawl_counts counts;
    perron_graph *graph;
    perron_duplicates duplicates;
    perron_ranking ranking;
} findings;

static perron_status rank(findings *found, perron_error *error) {
    perron_report report;
    double *scores = perron_allocate(perron_graph_nodes(found->graph), sizeof *scores);
    perron_status status = scores ? perron_pagerank(found->graph, perron_default_problem().alpha,
                                                    scores, &report, error)
                                  : PERRON_OUT_OF_MEMORY(error);
    if (!status) {
        status = perron_rank(found->graph, scores, report.error_bound, TOP, &found->ranking, error);
    }
    free(scores);
    return status;
}

static perron_status examine(const arguments *given, findings *found, perron_error *error) {
    perron_site *site = NULL;
    cli_progress("looking for duplicates");
    perron_status status = perron_site_open(given->database, &site, error);
    if (!status) {
        status = perron_site_duplicates(site, PERRON_NEAR_DUPLICATE, &found->duplicates, error);
    }
    if (!status) {
        status = perron_site_graph(site, &given->input.site, NULL, &found->graph, error);
    }
    perron_site_close(site);
    return status ? status : rank(found, error);
}

static void write_counts(perron_writer *writer, const findings *found) {
    const struct {
        const char *key;
        uint64_t value;
        const char *noun, *words;
    } counts[] = {
        {"pages", found->counts.pages, "page", ""},
        {"links", perron_graph_describe(found->graph)->links, "link", ""},
        {"failures", found->counts.failed, "failure", ""},
        {"frontier", found->counts.queued, "", "left in the frontier"},
        {"redirects", found->counts.redirects, "redirect", ""},
        {"skipped", found->counts.skipped, "", "skipped (not HTML, or forbidden by robots.txt)"},
        {"outside", found->counts.outside, "", "outside the scope"},
        {"duplicate_groups", found->duplicates.groups, "group", " of duplicates"},
    };
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
        bool plural = counts[k].noun[0] && counts[k].value != 1;
        cli_say("%7" PRIu64 " %s%s%s", counts[k].value, counts[k].noun, plural ? "s" : "",
                counts[k].words);
        perron_write_field(writer, counts[k].key, perron_count(counts[k].value));
    }
}

static void write_findings(perron_writer *writer, const findings *found) {
    perron_write_format format = perron_writer_format(writer);
    uint32_t groups = found->duplicates.groups;
    write_counts(writer, found);
    if (format != PERRON_WRITE_CSV) { /* CSV holds one table */
        perron_write_gap(writer);
        cli_write_duplicates(writer, &found->duplicates,
                             format == PERRON_WRITE_TABLE ? SHOWN_GROUPS : groups);
    }
    if (groups > SHOWN_GROUPS) {
        perron_write_note(writer, "'perron similar' lists all %u groups.", groups);
    }
    if (groups > 0) {
        perron_write_gap(writer);
    }
    cli_write_ranks(&(cli_ranks){writer, found->graph}, NULL, &found->ranking, 1);
    perron_write_end(writer);
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    findings found = {0};
    perron_writer *writer = NULL;
    perron_status status = crawl(given, call->operands.items[0], &found.counts, error);
    if (!status && !(status = examine(given, &found, error)) &&
        !(status = cli_output_open(&given->output, &writer, error))) {
        write_findings(writer, &found);
    }
    perron_ranking_clear(&found.ranking);
    perron_duplicates_clear(&found.duplicates);
    perron_graph_free(found.graph);
    return perron_writer_close(writer, status, error);
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    arguments *given = fields;
    if (!given->database || strcmp(given->database, "-") == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "name the database to write, as in -o site.db");
    }
    given->crawl.max_pages = (uint32_t)given->max_pages;
    given->crawl.scope = given->crawl.domain ? PERRON_SCOPE_DOMAIN : PERRON_SCOPE_HOST;
    if (given->scope) {
        given->crawl.scope = (perron_scope)(given->scope - 1);
    }
    return PERRON_OK;
}

#define AT(field) offsetof(arguments, field)

static const cli_option crawl_options[] = {
    {"output", "SITE.db", cli_output_file, AT(database), "the database to write, or to resume",
     .letter = 'o'},
    {"max-pages", "N", cli_int, AT(max_pages), "stop at N pages in all (100; a whole folder)",
     .least = 1},
    {"delay", "SECONDS", cli_number, AT(crawl.delay), "between requests to one host (1)"},
    {"scope", "host|domain|any", cli_choice, AT(scope),
     "stay on the start's host, or under its domain, or go anywhere (host)", .least = 1},
    {"domain", "NAME", cli_text, AT(crawl.domain), "stay on this domain and the hosts under it"},
    {"timeout", "SECONDS", cli_number, AT(crawl.timeout), "give up on a request after this (30)",
     .exclusive = true},
    {"retry", NULL, cli_flag, AT(crawl.retry), "try again the URLs that failed in earlier runs"},
    {"ca-file", "FILE", cli_input_file, AT(crawl.ca_file),
     "trust these certificates, in place of the system's"},
    {0},
};

static const cli_option ranking_options[] = {
    {"keep-unfetched", NULL, cli_flag, AT(input.site.keep_unfetched),
     "rank failed and unfetched pages too, as dangling nodes"},
    {"merge-duplicates", NULL, cli_flag, AT(input.site.merge_duplicates),
     "rank each group of duplicates as one node"},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Crawl", crawl_options}},
    {&cli_unsafe_step_options, AT(crawl.unsafe_steps)},
    {&(const cli_group){"Output", ranking_options}},
    {&cli_output_options, AT(output), "output"},
    {0},
};

const cli_command cli_crawl_command = {
    .name = "crawl",
    .operands = "URL|DIR -o SITE.db",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "collect the pages and links of a web site or a folder",
    .description =
        "Crawl a web site breadth first, obeying its robots.txt, or read a folder of HTML "
        "or text pages. Then show the duplicates and the top ten pages. However a crawl "
        "stops, the same command resumes it. Defaults are in parentheses.",
    .example = "perron crawl https://www.example.edu/ -o site.db --max-pages 500\n"
               "perron crawl ./pages -o pages.db",
    .parts = parts,
    .size = sizeof(arguments),
    .defaults = &(const arguments){.crawl = {.delay = PERRON_DEFAULT_DELAY,
                                             .timeout = PERRON_DEFAULT_TIMEOUT}},
    .check = check,
    .run = run,
};
