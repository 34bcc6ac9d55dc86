#include "io/formats/counts.h"

#include <inttypes.h>

#include "core/machine.h"
#include "io/numbers.h"
#include "io/share.h"

/* With this many links, a first line that resembles counts does not do so by chance. */
enum {
    CONVINCING = 16
};

static bool parse_counts(const perron_records *records, perron_counts *counts) {
    uint64_t columns = 0;
    counts->square = records->count == 3;
    return (records->count == 2 || counts->square) &&
           perron_parse_id(records->fields[0], &counts->nodes) && counts->nodes > 0 &&
           perron_parse_id(records->fields[records->count - 1], &counts->links) &&
           (!counts->square ||
            (perron_parse_id(records->fields[1], &columns) && columns == counts->nodes));
}

bool perron_could_be_counts(const perron_records *records) {
    perron_counts counts;
    return parse_counts(records, &counts);
}

static bool is_text(perron_span field) {
    return perron_kind_of(field) >= PERRON_URL && !perron_is_arrow(field);
}

typedef enum sequel {
    NUMBERED_LINKS,
    NAMED_LINKS,
    NODE_LIST,
} sequel;

/* What follows the counts. Sets *first to the id that a list of nodes begins with. */
static sequel look_below(perron_records *records, const perron_counts *counts, uint64_t *first) {
    bool listed = counts->nodes > 1 && !counts->square;
    bool named = true;
    size_t row = 0;
    for (; perron_records_sample(records, row); row++) {
        uint64_t id = 0;
        bool numbered = perron_parse_id(records->fields[0], &id);
        *first = row ? *first : id;
        if (row < counts->nodes) {
            listed &= numbered && *first <= 1 && id == *first + row &&
                      (row > 0 || is_text(perron_field(records, 1)));
        } else if (row == counts->nodes) {
            listed &= !is_text(perron_field(records, 1));
        }
        named &= is_text(records->fields[0]) && is_text(perron_field(records, 1));
    }
    if (row > 1 && listed) {
        return NODE_LIST;
    }
    named &= row == counts->links || row >= CONVINCING;
    return row && named && counts->nodes <= PERRON_MAX_NODES ? NAMED_LINKS : NUMBERED_LINKS;
}

static bool read_node_list(perron_reader *reader, const perron_counts *counts, uint64_t first) {
    perron_records *records = &reader->records;
    reader->text->holding = false;
    if (reader->share) {
        return PERRON_REFUSE(reader->text, "a list of named nodes " PERRON_NOT_IN_SHARES);
    }
    if (!perron_builder_declare(&reader->builder, first, counts->nodes)) {
        return false;
    }
    for (uint32_t node = 0; node < counts->nodes; node++) {
        uint64_t id = 0;
        if (!perron_records_next(records) || !perron_parse_id(records->fields[0], &id) ||
            id != first + node) {
            return PERRON_REFUSE(reader->text,
                                 "line %" PRIu64 " promises %" PRIu64
                                 " nodes, but the line that names node %" PRIu64 " is missing",
                                 counts->line, counts->nodes, first + node);
        }
        if (!perron_builder_name(&reader->builder, node, perron_records_rest(records, 1))) {
            return false;
        }
    }
    return true;
}

bool perron_counts_begin(perron_reader *reader, perron_counts *counts) {
    perron_records *records = &reader->records;
    perron_text_window *text = reader->text;
    perron_text_place start = text->place;
    *counts = (perron_counts){0};
    if (reader->options.header == PERRON_HEADER_NO || !perron_records_next(records) ||
        !parse_counts(records, counts)) {
        perron_records_rewind(records, start);
        return !text->status;
    }
    counts->line = text->blamed;
    bool described = perron_span_holds(records->line, "# nodes"); /* as in `9 8 # nodes, links` */
    perron_text_place below = text->place;
    uint64_t first = 0;
    sequel next = look_below(records, counts, &first);
    counts->certain =
        described || next != NUMBERED_LINKS || reader->options.header == PERRON_HEADER_YES;
    perron_records_rewind(records, counts->certain ? below : start);
    text->blamed = counts->line;
    return next == NODE_LIST ? read_node_list(reader, counts, first) : !text->status;
}

PERRON_WIDE static void survey_ends(const uint32_t *node, size_t count, uint32_t n, uint32_t m,
                                    perron_survey *found) {
    uint32_t least = found->least;
    uint32_t most = found->most;
    uint32_t uses_n = 0;
    uint32_t uses_m = 0;
    for (size_t k = 0; k < count; k++) {
        least = node[k] < least ? node[k] : least;
        most = node[k] > most ? node[k] : most;
        uses_n |= node[k] == n;
        uses_m |= node[k] == m;
    }
    found->least = least;
    found->most = most;
    found->uses_n |= uses_n;
    found->uses_m |= uses_m;
}

perron_survey perron_counts_survey(const perron_builder *builder, bool holds_line) {
    const uint32_t *from = builder->arrays[PERRON_FROM].node;
    const uint32_t *to = builder->arrays[PERRON_TO].node;
    perron_survey found = {.links = perron_builder_links(builder) - holds_line,
                           .weights = builder->weights_given,
                           .numbered = builder->ids == PERRON_IDS_SMALL,
                           .least = UINT32_MAX};
    if (found.links) {
        survey_ends(from + holds_line, found.links, from[0], to[0], &found);
        survey_ends(to + holds_line, found.links, from[0], to[0], &found);
    }
    return found;
}

bool perron_counts_fit(const perron_counts *counts, perron_survey found) {
    return found.numbered && found.most < counts->nodes + (found.least > 0);
}

bool perron_counts_match(const perron_counts *counts, uint64_t links) {
    return counts->links >= CONVINCING && counts->links + 1 == links;
}

void perron_counts_take_back(perron_builder *builder, const perron_counts *counts) {
    size_t links = perron_builder_links(builder) - 1;
    for (int end = PERRON_FROM; end <= PERRON_TO; end++) {
        perron_node_array *array = &builder->arrays[end];
        memmove(array->node, array->node + 1, links * sizeof *array->node);
        array->count = links;
    }
    if (builder->weight) {
        memmove(builder->weight, builder->weight + 1, links * sizeof *builder->weight);
        builder->weights_given -= counts->square;
        if (!builder->weights_given) {
            perron_builder_drop_unit_weights(builder);
        }
    }
}

uint32_t perron_counts_rebase(perron_builder *builder, perron_survey found) {
    uint32_t first = found.least > 0;
    for (int end = PERRON_FROM; first && end <= PERRON_TO; end++) {
        uint32_t *node = builder->arrays[end].node;
        for (size_t k = 0, count = builder->arrays[end].count; k < count; k++) {
            node[k]--;
        }
    }
    return first;
}

static const char *way_out(const perron_reader *reader) {
    return reader->options.header ? "" : "; if it is a link, say --header no";
}

bool perron_counts_check_nodes(perron_reader *reader, const perron_counts *counts, uint32_t named) {
    return named == counts->nodes || (named < counts->nodes && reader->options.nodes) ||
           PERRON_REFUSE_AT(reader->text, counts->line,
                            "the header promises %" PRIu64
                            " nodes, but the links name %u, with ids "
                            "out of range for that count%s",
                            counts->nodes, named, way_out(reader));
}

static bool accept_header(perron_reader *reader, const perron_counts *counts, perron_survey found) {
    perron_note(reader, "line %" PRIu64 " read as a header of counts", counts->line);
    return found.links == counts->links ||
           PERRON_REFUSE(reader->text,
                         "the header promises %" PRIu64 " links, but %" PRIu64 " follow%s",
                         counts->links, found.links, way_out(reader));
}

static bool off_by_one(uint64_t a, uint64_t b) {
    return a + 1 == b || b + 1 == a;
}

/* The line is not a true header. It may be a link, or the file may be damaged: that is likely if
 * one count is right, and the line as a link would have an end that no other link has. A short list
 * can be so by chance: there both counts must be near, and the link would have to skip an id. */
static bool doubt_link(perron_reader *reader, const perron_counts *counts, perron_survey found) {
    uint64_t links = found.links;
    uint64_t range = (uint64_t)found.most + (found.least == 0);
    bool strange = !(counts->square ? found.uses_n : found.uses_m);
    bool possible = (double)counts->nodes * (double)counts->nodes >= (double)counts->links;
    bool slip = range == counts->nodes && off_by_one(links, counts->links);
    bool miscounted = links != counts->links && perron_counts_fit(counts, found) &&
                      (slip || counts->links > counts->nodes + 1);
    bool misfit = links == counts->links && possible;
    if (!links || !strange || !(miscounted || misfit)) {
        return true;
    }
    bool near = found.numbered && possible && 2 * links > counts->links &&
                (miscounted ? range == counts->nodes : off_by_one(range, counts->nodes));
    if (links < CONVINCING && !(near && counts->links > (uint64_t)found.most + 1)) {
        perron_note(reader, "line %" PRIu64 " read as a link (see --header)", counts->line);
        return true;
    }
    if (miscounted) {
        return PERRON_REFUSE(reader->text,
                             "as a header this promises %" PRIu64 " links, but %" PRIu64
                             " follow; if it is a link, say --header no",
                             counts->links, links);
    }
    return PERRON_REFUSE(reader->text,
                         "as a header this promises %" PRIu64 " nodes, but some ids are out of "
                         "that range; say --header yes if they have gaps, or --header no",
                         counts->nodes);
}

bool perron_counts_judge(perron_reader *reader, const perron_counts *counts, perron_survey found,
                         bool *header) {
    reader->text->blamed = counts->line;
    *header =
        counts->certain || (found.links == counts->links && perron_counts_fit(counts, found) &&
                            (counts->nodes <= PERRON_MAX_NODES || found.links >= PERRON_MAX_NODES));
    if (!*header) {
        return doubt_link(reader, counts, found);
    }
    /* A link would have had a weight like the others, or lacked one like them. */
    bool unlike = found.weights == (counts->square ? 1 : found.links);
    if (!counts->certain && found.uses_n && found.uses_m && !unlike) {
        return PERRON_REFUSE(reader->text,
                             "this could be the counts of nodes and links, or a link from %" PRIu64
                             " to %" PRIu64 "; say --header yes or --header no",
                             counts->nodes, counts->square ? counts->nodes : counts->links);
    }
    return accept_header(reader, counts, found);
}

bool perron_counts_end(perron_reader *reader, const perron_counts *counts) {
    perron_builder *builder = &reader->builder;
    uint64_t links = perron_builder_links(builder) - 1;
    bool hopeless = !counts->certain && links != counts->links &&
                    !off_by_one(links, counts->links) && counts->links <= counts->nodes + 1;
    if (!counts->line || hopeless) {
        return true;
    }
    perron_survey found = perron_counts_survey(builder, !counts->certain);
    bool header = false;
    if (!perron_counts_judge(reader, counts, found, &header)) {
        return false;
    }
    if (!header || builder->ids == PERRON_IDS_DECLARED) {
        return true;
    }
    if (!counts->certain) {
        perron_counts_take_back(builder, counts);
    }
    if (perron_counts_fit(counts, found)) {
        return perron_builder_declare(builder, perron_counts_rebase(builder, found), counts->nodes);
    }
    /* The nodes have names, or ids with gaps. */
    return perron_builder_settle(builder) &&
           perron_counts_check_nodes(reader, counts, builder->nodes);
}
