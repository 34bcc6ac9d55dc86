#include "perron/examples.h"

#include <stdlib.h>

#include "experiments/embedded.h"
#include "experiments/examples/campus.h"
#include "experiments/memory_text.h"

extern const perron_embedded perron_example_files[], perron_eight_pages[];

static const perron_example examples[] = {
    {"three-node", "three pages, small enough to work by hand"},
    {"six-node", "six pages, none dangling (a reconstruction)"},
    {"four-node", "one good link is worth almost two poor ones"},
    {"dangling", "a chain whose last page has no way out"},
    {"link-farm", "four-node, outranked by a farm of five pages"},
    {"tiny-web", "Moler's six pages, one of them dangling"},
    {"eight-pages", "text pages with words and links, for search", perron_eight_pages},
    {"campus", "a synthetic university site of 500 pages"},
    {0},
};

const perron_example *perron_examples(void) {
    return examples;
}

perron_status perron_example_find(const char *name, const perron_example **example,
                                  perron_error *error) {
    char names[256] = "";
    size_t used = 0;
    for (*example = examples; (*example)->name; ++*example) {
        if (strcmp((*example)->name, name) == 0) {
            return PERRON_OK;
        }
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                                 (*example)->name);
    }
    *example = NULL;
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "there is no example '%.100s'; there are %s", name,
                       names);
}

static perron_status read_campus(const perron_read_options *options, perron_graph **graph,
                                 perron_summary *summary, perron_error *error) {
    perron_memory_text links;
    perron_status status = perron_memory_text_open(&links, error);
    if (status) {
        return status;
    }
    perron_write_campus(links.stream);
    if (!(status = perron_memory_text_close(&links, status, error))) {
        status =
            perron_read_memory(links.text, links.length, "campus", options, graph, summary, error);
    }
    free(links.text);
    return status;
}

perron_status perron_example_graph(const char *name, const perron_read_options *options,
                                   perron_graph **graph, perron_summary *summary,
                                   perron_error *error) {
    *graph = NULL;
    const perron_example *example = NULL;
    perron_status status = perron_example_find(name, &example, error);
    if (status) {
        return status;
    }
    perron_read_options chosen = options ? *options : (perron_read_options){0};
    chosen.input = PERRON_INPUT_EDGES; /* the option may be meant for another graph */
    if (example->pages) {
        if (summary) {
            *summary = (perron_summary){0};
        }
        return perron_text_pages_graph(example->pages, &chosen.graph, graph, error);
    }
    const perron_embedded *file = perron_embedded_find(perron_example_files, name);
    return file->text
               ? perron_read_memory(file->text, file->length, name, &chosen, graph, summary, error)
               : read_campus(&chosen, graph, summary, error);
}
