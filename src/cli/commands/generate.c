/* perron generate: write a seeded test graph as an edge list. */
#include "perron/generate.h"

#include <inttypes.h>

#include "cli/output.h"
#include "io/write/number.h"
#include "io/write/output.h"

typedef struct arguments {
    perron_recipe recipe;
    int nodes;
    cli_output output;
} arguments;

typedef struct listing {
    FILE *stream; /* NULL while only counting */
    bool weighted;
    uint64_t count;
} listing;

static void put_number(FILE *stream, uint64_t number, char after) {
    perron_number_buffer buffer;
    (void)fputs_unlocked(perron_format_count(number, &buffer), stream);
    (void)putc_unlocked(after, stream);
}

static bool list_link(void *context, uint32_t source, uint32_t target, double weight) {
    listing *list = context;
    list->count++;
    if (!list->stream) {
        return true;
    }
    put_number(list->stream, source, ' ');
    put_number(list->stream, target, list->weighted ? ' ' : '\n');
    if (list->weighted) {
        put_number(list->stream, (uint64_t)weight, '\n');
    }
    return !ferror_unlocked(list->stream);
}

/* The first line holds the number of links, so they are drawn twice rather than stored. */
static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    (void)call;
    const arguments *given = fields;
    perron_output output = {0};
    listing list = {.weighted = given->recipe.weighted};
    perron_status status = perron_output_open(given->output.path, &output, error);
    if (!status && !(status = perron_generate_links(&given->recipe, list_link, &list, error))) {
        list.stream = output.stream;
        (void)fprintf(list.stream, "%d %" PRIu64 "\n", given->nodes, list.count);
        status = perron_generate_links(&given->recipe, list_link, &list, error);
    }
    /* Only a failed write cancels, and closing says why it failed. */
    return perron_output_close(&output, status == PERRON_CANCELLED ? PERRON_OK : status, error);
}

static perron_status check(void *fields, const cli_call *call, perron_error *error) {
    arguments *given = fields;
    given->recipe.family = call->operands.items[0];
    given->recipe.nodes = (uint32_t)given->nodes;
    return perron_recipe_check(&given->recipe, error);
}

#define AT(field) offsetof(arguments, field)

static const cli_option options[] = {
    {"nodes", "N", cli_int, AT(nodes), "the number of nodes (1000)", .least = 1,
     .most = PERRON_MAX_NODES},
    {"degree", "D", cli_number, AT(recipe.degree),
     "about this many links for each node, where the shape does not decide", .exclusive = true},
    {"seed", "S", cli_count, AT(recipe.seed), "the same seed gives the same graph (0)"},
    {"shuffle", NULL, cli_flag, AT(recipe.shuffle), "renumber the nodes at random"},
    {"weighted", NULL, cli_flag, AT(recipe.weighted), "give the links weights from 1 to 100"},
    {0},
};

const cli_command cli_generate_command = {
    .name = "generate",
    .operands = "KIND",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a seeded test graph",
    .description =
        "Write a seeded test graph: a line 'nodes links', then a link on each line, with nodes "
        "numbered from 0. KIND is web (sites with menus, dangling pages and closed groups), rmat "
        "(skewed degrees, as in social networks), random, attachment (preferential, and acyclic), "
        "grid, road (a grid with gaps), path, cycle, star, or components (many small ones).",
    .example = "perron generate web --nodes 100000 --seed 1 -o web.txt",
    .parts = (const cli_part[]){{&(const cli_group){"Graph", options}},
                                {&cli_output_options, AT(output), "format"},
                                {0}},
    .size = sizeof(arguments),
    .defaults = &(const arguments){.nodes = 1000},
    .check = check,
    .run = run,
};
