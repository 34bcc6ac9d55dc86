/* A comparison's table, for people and for programs. */
#ifndef PERRON_COMPARE_TABLE_H
#define PERRON_COMPARE_TABLE_H

#include "io/write/writer.h"
#include "perron/compare.h"

/* CSV and JSON get one table, "runs". The aligned format gets one for each subject and α. */
void perron_write_comparison(perron_writer *writer, const perron_comparison *comparison);

/* Repeats every run, and writes its iterates as one table, "trace". */
perron_status perron_write_trace(perron_writer *writer, const perron_comparison *comparison,
                                 perron_error *error);

/* The rest is the form for people, which the report sets in other types. The note comes last. */
enum {
    PERRON_RUN_COLUMNS = 10
};
extern const perron_column perron_run_columns[PERRON_RUN_COLUMNS + 1];

typedef struct perron_run_row {
    perron_cell cells[PERRON_RUN_COLUMNS];
    char top[24];
} perron_run_row;

void perron_run_cells(const perron_run *run, perron_run_row *row);

/* The stopping rule and the reference's own error, given the runs on one subject at one α. */
typedef struct perron_terms {
    char text[192];
} perron_terms;

perron_terms perron_case_terms(const perron_plan *plan, const perron_run *runs);

#endif
