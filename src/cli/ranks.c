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
static void choose_decimals(perron_column *score, const perron_ranking *ranking, double factor) {
    uint32_t positive = ranking->count;
    while (positive > 0 && ranking->places[positive - 1].score == 0) {
        positive--;
    }
    double least = positive ? factor * ranking->places[positive - 1].score : 1;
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

/* The writer fits columns only to the first rows, and a long list has wider numbers further on. */
static void begin(cli_ranks *table, bool several, const perron_ranking *ranking, double factor) {
    memcpy(table->columns, columns, sizeof columns);
    if (perron_writer_format(table->writer) == PERRON_WRITE_TABLE) {
        for (const perron_place *p = ranking->places; p < ranking->places + ranking->count; p++) {
            widen(&table->columns[RANK], p->rank);
            widen(&table->columns[IN], perron_graph_in_degree(table->graph, p->node));
            widen(&table->columns[OUT], perron_graph_out_degree(table->graph, p->node));
        }
    }
    if (!several) {
        choose_decimals(&table->columns[SCORE], ranking, factor);
    }
    perron_write_table(table->writer, "ranks", table->columns + (several ? FROM : RANK));
    table->begun = true;
}

void cli_write_ranks(cli_ranks *table, const char *from, const perron_ranking *ranking,
                     double factor) {
    if (!table->begun) {
        begin(table, from, ranking, factor);
    }
    const perron_graph *graph = table->graph;
    for (const perron_place *p = ranking->places; p < ranking->places + ranking->count; p++) {
        perron_label_buffer label;
        perron_cell cells[] = {
            [FROM] = perron_text(from),
            [RANK] = perron_count(p->rank),
            [SCORE] = perron_real(factor * p->score),
            [IN] = perron_count(perron_graph_in_degree(graph, p->node)),
            [OUT] = perron_count(perron_graph_out_degree(graph, p->node)),
            [IN_DEGREE_RANK] = perron_count(p->in_degree_rank),
            [NODE] = perron_text(perron_graph_label(graph, p->node, &label)),
        };
        perron_write_row(table->writer, cells + (from ? FROM : RANK));
    }
}
