/* What a share learns from the top of its file, and what it refuses. */
#include "io/share.h"

#include <inttypes.h>

#include "io/formats/header.h"
#include "io/numbers.h"

static bool refuse_unlike(perron_reader *reader, const char *how) {
    return PERRON_REFUSE_AT(reader->text, 0, "this shard differs from %s in %s",
                            reader->share->model->path, how);
}

bool perron_share_check_format(perron_reader *reader) {
    perron_input input = reader->summary.input;
    return input == PERRON_INPUT_EDGES || input == PERRON_INPUT_MTX || input == PERRON_INPUT_SMAT ||
           PERRON_REFUSE_AT(reader->text, 0,
                            "the format '%s' " PERRON_NOT_IN_SHARES
                            ", which reads edges, mtx and smat; see --input",
                            perron_input_names[input]);
}

bool perron_share_check_id(perron_reader *reader, perron_span id) {
    uint64_t number = 0;
    return perron_parse_id(id, &number) ||
           PERRON_REFUSE(reader->text,
                         "the label '%.*s' " PERRON_NOT_IN_SHARES
                         "; ids must be plain digits, below 2^64 and with no 0 in front",
                         PERRON_SHOWN(id));
}

/* As perron_builder_declare, but no one process has to afford the nodes. */
bool perron_share_declare(perron_reader *reader, bool array, uint64_t first, uint64_t nodes) {
    if (array) {
        return PERRON_REFUSE_AT(reader->text, 0,
                                "Matrix Market's array form " PERRON_NOT_IN_SHARES);
    }
    if (nodes == 0 || nodes >= UINT32_MAX) {
        return PERRON_REFUSE(reader->text, "there must be from 1 to %u nodes, not %" PRIu64,
                             UINT32_MAX - 1, nodes);
    }
    reader->builder.ids = PERRON_IDS_DECLARED;
    reader->builder.first = reader->share->first_id = first;
    reader->builder.nodes = (uint32_t)nodes;
    reader->share->nodes = nodes;
    return true;
}

static bool check_likeness(perron_reader *reader) {
    const perron_share *share = reader->share;
    const perron_share *model = share->model;
    const char *how = reader->summary.input != model->summary.input ? "its format"
                      : share->nodes != model->nodes                ? "its size"
                      : share->undirected != model->undirected      ? "whether it is symmetric"
                      : share->columns.source != model->columns.source ||
                              share->columns.target != model->columns.target
                          ? "the order of its columns"
                          : NULL;
    return !how || refuse_unlike(reader, how);
}

static bool read_own_rows(perron_reader *reader, perron_row_reader *read, void *context) {
    perron_share *share = reader->share;
    const perron_builder *builder = &reader->builder;
    if (share->model && share->model->has_rows && share->columns.title_line &&
        !share->model->columns.title_line) {
        return PERRON_REFUSE_AT(reader->text, share->columns.title_line,
                                "this is not a link; cut shards only between lines");
    }
    if (!share->model || !share->has_rows) {
        return !reader->text->status;
    }
    uint64_t links = perron_builder_links(builder);
    uint64_t weights = builder->weights_given;
    bool done = check_likeness(reader) && perron_share_lines(reader, read, context);
    share->links = perron_builder_links(builder) - links;
    share->saw_comma = reader->records.saw_comma;
    share->saw_point = reader->records.saw_point;
    return done && (builder->weights_given == weights ||
                    share->columns.weight == share->model->columns.weight ||
                    refuse_unlike(reader, "its column of weights"));
}

bool perron_share_edges(perron_reader *reader, const perron_columns *columns,
                        const perron_counts *counts, perron_row_reader *read, void *context) {
    perron_share *share = reader->share;
    perron_records *records = &reader->records;
    if (columns->type != PERRON_NO_COLUMN || columns->follow != PERRON_NO_COLUMN) {
        return PERRON_REFUSE_AT(reader->text, columns->header_line,
                                "a column 'type' or 'follow' " PERRON_NOT_IN_SHARES);
    }
    share->columns = *columns;
    share->counts = *counts;
    share->undirected = reader->builder.treat_as_two_way;
    perron_text_place start = reader->text->place;
    bool row = perron_records_next(records);
    share->has_rows = row || counts->line;
    share->column_numbers = row && !reader->options.header && !columns->header_line &&
                            records->separator != PERRON_BLANKS &&
                            perron_is_column_numbers(records, 0);
    perron_records_rewind(records, start);
    return read_own_rows(reader, read, context);
}

bool perron_share_matrix(perron_reader *reader, bool symmetric, const perron_counts *counts,
                         perron_row_reader *read, void *context) {
    perron_share *share = reader->share;
    share->has_rows = true;
    share->counts = *counts;
    share->undirected = symmetric || reader->builder.treat_as_two_way;
    return read_own_rows(reader, read, context);
}

uint64_t perron_share_uses(const perron_builder *links, uint64_t id) {
    uint64_t node = links->ids == PERRON_IDS_SMALL ? id : UINT64_MAX;
    for (size_t k = 0; k < links->table.size; k++) {
        const perron_number_slot *slot = &links->table.slots[k];
        node = slot->entry && slot->number == id ? slot->entry - 1 : node;
    }
    uint64_t uses = 0;
    for (int end = PERRON_FROM; node <= UINT32_MAX && end <= PERRON_TO; end++) {
        const perron_node_array ends = links->arrays[end];
        for (size_t k = 0; k < ends.count; k++) {
            uses += ends.node[k] == (uint32_t)node;
        }
    }
    return uses;
}
