/* A first line of counts above an edge list: `n m`, or `n n m` as in a sparse matrix. Only the rest
 * of the file can tell it from a link, so it is read as one, and taken back at the end. */
#ifndef PERRON_IO_FORMATS_COUNTS_H
#define PERRON_IO_FORMATS_COUNTS_H

#include "io/reader.h"

typedef struct perron_counts {
    uint64_t line; /* 0 if the first line cannot be counts */
    uint64_t nodes, links;
    bool square;  /* it is `n n m` */
    bool certain; /* it is a header, and has been passed */
} perron_counts;

/* Asks about the current record. */
bool perron_could_be_counts(const perron_records *records);

/* Looks at the next record. Passes it if it is certain to be counts, together with any list of
 * `id name` lines that follows, as in hollins.dat. */
bool perron_counts_begin(perron_reader *reader, perron_counts *counts);

/* Once the links are in, decides what the line was and checks it. */
bool perron_counts_end(perron_reader *reader, const perron_counts *counts);

/* The rest are the steps of perron_counts_end, for links that are in shares. */
typedef struct perron_survey {
    uint64_t links;       /* below the line */
    uint64_t weights;     /* given, on the line too */
    bool numbered;        /* all ids fit 32 bits */
    uint32_t least, most; /* of those below the line */
    bool uses_n, uses_m;  /* as nodes there; known only if the builder holds the line */
} perron_survey;

/* `holds_line` says that the builder's first link is the line in question. */
perron_survey perron_counts_survey(const perron_builder *builder, bool holds_line);

/* Sets *header, or fails if the line is in doubt or its count of links is wrong. */
bool perron_counts_judge(perron_reader *reader, const perron_counts *counts, perron_survey found,
                         bool *header);

/* Removes the link that the line was read as. */
void perron_counts_take_back(perron_builder *builder, const perron_counts *counts);

/* Whether the ids run from 0 or 1 within the count. If so, rebasing turns them into nodes, and
 * returns the first id. If not, the nodes that the links name must be as many as were promised. */
bool perron_counts_fit(const perron_counts *counts, perron_survey found);
uint32_t perron_counts_rebase(perron_builder *builder, perron_survey found);
bool perron_counts_check_nodes(perron_reader *reader, const perron_counts *counts, uint32_t named);

/* Whether the line, as the first of so many links, counts the others too well for chance. */
bool perron_counts_match(const perron_counts *counts, uint64_t links);

#endif
