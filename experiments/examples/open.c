#include "perron/open.h"

#include <string.h>
#include <sys/stat.h>

#include "experiments/examples/name.h"

static bool is_site(const char *name) {
    struct stat file;
    return strcmp(name, "-") != 0 &&
           (perron_is_site(name) || (stat(name, &file) == 0 && S_ISDIR(file.st_mode)));
}

perron_status perron_open_graph(const char *name, const perron_read_options *options,
                                const perron_site_options *site_options, perron_graph **graph,
                                perron_summary *summary, perron_error *error) {
    if (perron_example_name(name)) {
        return perron_example_graph(perron_example_name(name), options, graph, summary, error);
    }
    if (summary) {
        *summary = (perron_summary){0};
    }
    perron_status status =
        is_site(name)
            ? perron_site_read(name, site_options, options ? &options->graph : NULL, graph, error)
            : perron_read(name, options, graph, summary, error);
    const perron_example *example = NULL;
    if (status && error && !perron_example_find(name, &example, NULL)) {
        perron_error_set(error, "%s; the built-in graph is %s%s", error->message,
                         PERRON_EXAMPLE_PREFIX, name);
    }
    return status;
}

perron_status perron_open_site(const char *name, perron_site **site, perron_error *error) {
    if (!perron_example_name(name)) {
        return perron_site_open(name, site, error);
    }
    const perron_example *example = NULL;
    perron_status status = perron_example_find(perron_example_name(name), &example, error);
    if (!status && !example->pages) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s has links but no text; example:eight-pages has both", name);
    }
    return status ? status : perron_text_pages_site(example->pages, site, error);
}
