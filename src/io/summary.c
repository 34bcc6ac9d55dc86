/* The one line that says what was read, and which choices mattered. */
#include "io/summary.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/reader.h"

__attribute__((format(printf, 4, 0))) static void append(char *text, size_t size, const char *joint,
                                                         const char *format, va_list arguments) {
    size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s", joint);
    used = strlen(text);
    (void)vsnprintf(text + used, size - used, format, arguments);
}

__attribute__((format(printf, 2, 3))) static void add(perron_summary_line *line, const char *format,
                                                      ...) {
    va_list arguments;
    va_start(arguments, format);
    append(line->text, sizeof line->text, "", format, arguments);
    va_end(arguments);
}

void perron_note(perron_reader *reader, const char *format, ...) {
    char *notes = reader->summary.notes;
    va_list arguments;
    va_start(arguments, format);
    append(notes, sizeof reader->summary.notes, *notes ? ", " : "", format, arguments);
    va_end(arguments);
    perron_make_printable(notes);
}

void perron_note_titles(perron_reader *reader, uint64_t lines) {
    if (lines) {
        perron_note(reader, "%" PRIu64 " line%s of title skipped", lines, perron_plural(lines));
    }
}

void perron_note_missing_weights(perron_reader *reader, uint64_t links, uint64_t weights) {
    if (weights && weights < links) {
        perron_note(reader, "%" PRIu64 " missing weight%s taken as 1", links - weights,
                    perron_plural(links - weights));
    }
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
    return perron_summarise_info(perron_graph_describe(graph), summary);
}

perron_summary_line perron_summarise_info(const perron_graph_info *info,
                                          const perron_summary *summary) {
    perron_summary_line line = {""};
    add(&line, "%u node%s, %" PRIu64 " link%s", info->nodes, perron_plural(info->nodes),
        info->links, perron_plural(info->links));
    const char *way = direction(&info->options, summary ? summary->sources : PERRON_SOURCES_AUTO);
    if (way || info->weighted) {
        add(&line, " (%s%s%s)", way ? way : "", way && info->weighted ? ", " : "",
            info->weighted ? "weighted" : "");
    }
    add(&line, ", %u dangling", info->dangling);
    if (info->self_loops) {
        add(&line, ", %u self-loop%s %s", info->self_loops, perron_plural(info->self_loops),
            info->options.drop_self_loops ? "dropped" : "kept");
    }
    if (info->repeats) {
        add(&line, ", %" PRIu64 " repeat%s %s", info->repeats, perron_plural(info->repeats),
            info->weighted                   ? "added"
            : info->options.count_duplicates ? "counted"
                                             : "merged");
    }
    if (summary && summary->notes[0]) {
        add(&line, ", %s", summary->notes);
    }
    return line;
}
