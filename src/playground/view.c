/* Puts the caller's graph and the examples into the page. */
#include "perron/view.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/memory_text.h"
#include "perron/examples.h"
#include "playground/page.h"
#include "playground/scene.h"

perron_status perron_view_available(perron_error *error) {
    return perron_page_head[0]
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_UNAVAILABLE,
                             "this build has no playground. Use scripts/run, or install the "
                             "packages " PERRON_PAGE_PACKAGES ", run 'npm ci' in Perron's folder, "
                             "and build again");
}

/* An example that this build cannot read is left out. */
static perron_status put_example(FILE *json, const perron_example *example, perron_error *error) {
    perron_graph *graph = NULL;
    perron_status status = perron_example_graph(example->name, NULL, &graph, NULL, error);
    if (!status) {
        const perron_problem problem = perron_default_problem();
        const perron_view_options options = {example->name, example->summary};
        fputc(',', json);
        status = perron_put_scene(json, graph, &problem, &options, NULL, error);
    }
    perron_graph_free(graph);
    return status == PERRON_UNAVAILABLE ? PERRON_OK : status;
}

static perron_status put_scenes(FILE *json, const perron_graph *graph,
                                const perron_problem *problem, const perron_view_options *options,
                                uint32_t *shown, perron_error *error) {
    fputc('[', json);
    perron_status status = perron_put_scene(json, graph, problem, options, shown, error);
    for (const perron_example *example = perron_examples(); example->name && !status; example++) {
        if (!options->title || strcmp(options->title, example->name) != 0) {
            status = put_example(json, example, error);
        }
    }
    fputc(']', json);
    return status;
}

/* Without a '<', no label can end the script element that holds the JSON. */
static perron_status put_page(FILE *stream, const char *json, perron_error *error) {
    fputs((const char *)perron_page_head, stream);
    for (const char *bracket = NULL; (bracket = strchr(json, '<')); json = bracket + 1) {
        fwrite(json, 1, (size_t)(bracket - json), stream);
        fputs("\\u003c", stream);
    }
    fputs(json, stream);
    fputs((const char *)perron_page_tail, stream);
    return fflush(stream) || ferror(stream)
               ? PERRON_FAIL(error, PERRON_IO_FAILED, "cannot write the page: %s", strerror(errno))
               : PERRON_OK;
}

perron_status perron_view(const perron_graph *graph, const perron_problem *problem,
                          const perron_view_options *options, FILE *stream, uint32_t *shown,
                          perron_error *error) {
    const perron_problem posed = problem ? *problem : perron_default_problem();
    const perron_view_options chosen = options ? *options : (perron_view_options){0};
    perron_status status = perron_view_available(error);
    if (status) {
        return status;
    }
    if (chosen.top > PERRON_VIEW_MAX_NODES) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "a page shows %d nodes at most",
                           PERRON_VIEW_MAX_NODES);
    }
    perron_memory_text json;
    if ((status = perron_memory_text_open(&json, error))) {
        return status;
    }
    status = put_scenes(json.stream, graph, &posed, &chosen, shown, error);
    if (!(status = perron_memory_text_close(&json, status, error))) {
        status = put_page(stream, json.text, error);
    }
    free(json.text);
    return status;
}
