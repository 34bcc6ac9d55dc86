#include "cli/ranks.h"

#include <math.h>
#include <string.h>

enum {
    FROM,
    RANK,
    SCORE,
    IN,
    OUT,
    IN_DEGREE_RANK,
    NODE,
};

static const perron_column columns[] = {
    [FROM] = {"from"},
    [RANK] = {"rank"},
    [SCORE] = {"score", .style = 'e', .digits = 5},
    [IN] = {"in"},
    [OUT] = {"out"},
    [IN_DEGREE_RANK] = {"in_degree_rank", "in-degree rank"},
    [NODE] = {"node"},
    {0},
};
_Static_assert(sizeof columns == sizeof((cli_ranks *)0)->columns, "cli_ranks holds a copy");

/* Six decimals, or enough for four digits of the least score, while that is easier to read than
 * an exponent. */
static void choose_decimals(perron_column *score, double least) {
    double decimals = fmax(6, 3 - floor(log10(least)));
    if (decimals <= 12) {
        score->style = 'f';
        score->digits = (int)decimals;
    }
}

static void widen(perron_column *column, uint32_t value) {
    int digits = 1;
    while (value /= 10) {
        digits++;
    }
    column->width = digits > column->width ? digits : column->width;
}

void cli_extent_add(cli_extent *extent, const cli_rank_row *row) {
    extent->rank = row->rank > extent->rank ? row->rank : extent->rank;
    extent->in = row->in > extent->in ? row->in : extent->in;
    extent->out = row->out > extent->out ? row->out : extent->out;
    if (row->score > 0 && (extent->least_score == 0 || row->score < extent->least_score)) {
        extent->least_score = row->score;
    }
}

void cli_begin_ranks(cli_ranks *table, bool several, const cli_extent *extent) {
    memcpy(table->columns, columns, sizeof columns);
    widen(&table->columns[RANK], extent->rank);
    widen(&table->columns[IN], extent->in);
    widen(&table->columns[OUT], extent->out);
    if (!several) {
        choose_decimals(&table->columns[SCORE], extent->least_score > 0 ? extent->least_score : 1);
    }
    perron_write_table(table->writer, "ranks", table->columns + (several ? FROM : RANK));
    table->begun = true;
}

void cli_write_rank(cli_ranks *table, const char *from, const cli_rank_row *row, const char *node) {
    perron_cell cells[] = {
        [FROM] = perron_text(from),        [RANK] = perron_count(row->rank),
        [SCORE] = perron_real(row->score), [IN] = perron_count(row->in),
        [OUT] = perron_count(row->out),    [IN_DEGREE_RANK] = perron_count(row->in_degree_rank),
        [NODE] = perron_text(node),
    };
    perron_write_row(table->writer, cells + (from ? FROM : RANK));
}

static cli_rank_row row_for(const perron_graph *graph, const perron_place *place, double factor) {
    return (cli_rank_row){.score = factor * place->score,
                          .rank = place->rank,
                          .in = perron_graph_in_degree(graph, place->node),
                          .out = perron_graph_out_degree(graph, place->node),
                          .in_degree_rank = place->in_degree_rank};
}

void cli_write_ranks(cli_ranks *table, const char *from, const perron_ranking *ranking,
                     double factor) {
    const perron_graph *graph = table->graph;
    const perron_place *end = ranking->places + ranking->count;
    if (!table->begun) {
        cli_extent extent = {0};
        bool aligned = perron_writer_format(table->writer) == PERRON_WRITE_TABLE;
        for (const perron_place *p = ranking->places; aligned && p < end; p++) {
            cli_rank_row row = row_for(graph, p, factor);
            cli_extent_add(&extent, &row);
        }
        cli_begin_ranks(table, from, &extent);
    }
    for (const perron_place *p = ranking->places; p < end; p++) {
        perron_label_buffer label;
        cli_rank_row row = row_for(graph, p, factor);
        cli_write_rank(table, from, &row, perron_graph_label(graph, p->node, &label));
    }
}

void cli_write_graph(perron_writer *writer, const perron_graph_info *info,
                     const perron_summary_line *summary) {
    perron_write_object(writer, "graph");
    perron_write_field(writer, "nodes", perron_count(info->nodes));
    perron_write_field(writer, "links", perron_count(info->links));
    perron_write_field(writer, "dangling", perron_count(info->dangling));
    perron_write_field(writer, "summary", perron_text(summary->text));
    perron_write_end(writer);
}
