/* The one line that says what was read, and which choices mattered. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "perron/read.h"

__attribute__((format(printf, 2, 3))) static void add(perron_summary_line *line, const char *format,
                                                      ...) {
    size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static const char *direction(const perron_graph_options *options, perron_sources sources) {
    if (options->undirected) {
        return "undirected";
    }
    if (sources == PERRON_SOURCES_AUTO) {
        return options->transpose ? "reversed" : NULL;
    }
    return (sources == PERRON_SOURCES_ROWS) != options->transpose ? "row → column" : "column → row";
}

perron_summary_line perron_summarise(const perron_graph *graph, const perron_summary *summary) {
    const perron_graph_info *info = perron_graph_describe(graph);
    perron_summary_line line = {""};
    add(&line, "%u node%s, %" PRIu64 " link%s", info->nodes, plural(info->nodes), info->links,
        plural(info->links));
    const char *way = direction(&info->options, summary ? summary->sources : PERRON_SOURCES_AUTO);
    if (way || info->weighted) {
        add(&line, " (%s%s%s)", way ? way : "", way && info->weighted ? ", " : "",
            info->weighted ? "weighted" : "");
    }
    add(&line, ", %u dangling", info->dangling);
    if (info->self_loops) {
        add(&line, ", %u self-loop%s %s", info->self_loops, plural(info->self_loops),
            info->options.drop_self_loops ? "dropped" : "kept");
    }
    if (info->repeats) {
        add(&line, ", %" PRIu64 " repeat%s %s", info->repeats, plural(info->repeats),
            info->weighted                   ? "added"
            : info->options.count_duplicates ? "counted"
                                             : "merged");
    }
    if (summary && summary->notes[0]) {
        add(&line, ", %s", summary->notes);
    }
    return line;
}
