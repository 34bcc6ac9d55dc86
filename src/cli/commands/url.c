/* perron url: a URL's normal form, step by step. */
#include "perron/url.h"

#include "cli/output.h"
#include "cli/web.h"

typedef struct arguments {
    perron_url_options url;
    cli_output output;
} arguments;

static const perron_column columns[] = {{"step"}, {"url"}, {0}};

static void write_step(void *writer, const char *step, const char *url) {
    perron_write_row(writer, (perron_cell[]){perron_text(step), perron_text(url)});
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    arguments *given = fields;
    const char *reference = call->operands.items[0];
    perron_url url;
    perron_writer *writer = NULL;
    /* A first run without the trace keeps a bad URL from leaving half a table. */
    perron_status status = perron_url_normalise(reference, &given->url, &url, error);
    if (status || (status = cli_output_open(&given->output, &writer, error))) {
        return status;
    }
    perron_write_field(writer, "url", perron_text(url.text));
    perron_write_table(writer, "steps", columns);
    given->url.trace = write_step;
    given->url.context = writer;
    status = perron_url_normalise(reference, &given->url, &url, error);
    perron_write_end(writer);
    return perron_writer_close(writer, status, error);
}

static const cli_option options[] = {
    {"base", "URL", cli_text, offsetof(arguments, url.base), "the page that a relative URL is on"},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Resolving", options}},
    {&cli_unsafe_step_options, offsetof(arguments, url.unsafe_steps)},
    {&cli_output_options, offsetof(arguments, output)},
    {0},
};

const cli_command cli_url_command = {
    .name = "url",
    .operands = "URL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "normalise a URL, step by step",
    .description = "Normalise a URL as the crawler does, and show it after each step. The last row "
                   "is the result. Nothing is fetched.",
    .example = "perron url 'HTTP://Example.EDU:80/a/../%7Esam#top'\n"
               "perron url '../b/?utm_source=x' --base https://example.edu/a/ --drop-tracking",
    .parts = parts,
    .size = sizeof(arguments),
    .run = run,
};
