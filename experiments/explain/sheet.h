/* The page that an explanation is written on: as text, as LaTeX, or its tables as CSV or JSON. */
#ifndef PERRON_EXPERIMENTS_EXPLAIN_SHEET_H
#define PERRON_EXPERIMENTS_EXPLAIN_SHEET_H

#include "experiments/explain/explain.h"
#include "io/write/grid.h"
#include "solvers/fractions.h"

/* A cell. A number that has a fraction shows that, if the sheet shows fractions. */
typedef struct perron_item {
    perron_cell cell;
    const fmpq *fraction;
} perron_item;

typedef struct perron_field {
    const char *key;
    char style; /* 'f': 6 places; 'g': 6 digits; 'e': 3 digits; 'r': 3 places; '%'; 't': text; 0: a
                   count */
    bool per_node; /* it takes an item for each node: columns on paper, and a list in JSON */
    bool omitted;  /* it takes an item, and shows nothing */
} perron_field;

typedef struct perron_sheet {
    perron_writer *writer;
    const perron_graph *graph;
    const flint_api *flint; /* NULL to show decimals */
    bool latex;

    const perron_field *fields; /* of the open table */
    size_t rows;
    perron_grid aligned;
    size_t column; /* of text, which is wrapped */
    bool indented;
    bool written; /* something is on the page */
    bool out_of_memory;
} perron_sheet;

void perron_sheet_begin(perron_sheet *sheet);
void perron_sheet_end(perron_sheet *sheet);

void perron_sheet_heading(perron_sheet *sheet, const char *heading);

/* Starts a paragraph, which the next call continues. Neither shows in CSV or JSON. */
void perron_sheet_paragraph(perron_sheet *sheet);

/* Starts an indented line: an entry in a list, or an equation. */
void perron_sheet_item(perron_sheet *sheet);

/* `words` are ours, with mathematics between dollar signs. Each @ takes the next item. */
void perron_sheet_say(perron_sheet *sheet, const char *words, const perron_item *items);

/* `fields` ends in one with no key. A `corner`, if any, heads the first column on paper, and then
 * `key` does so in CSV. */
void perron_sheet_table(perron_sheet *sheet, const char *key, const char *corner,
                        const perron_field *fields);
void perron_sheet_row(perron_sheet *sheet, const perron_item *items);
void perron_sheet_table_end(perron_sheet *sheet);

#endif
