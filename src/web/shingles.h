/* A text as a set of three-word shingles, and the sketches that stand in for such a set. */
#ifndef PERRON_WEB_SHINGLES_H
#define PERRON_WEB_SHINGLES_H

#include "perron/duplicates.h"
#include "web/database.h"

/* The shingles in the order of the text, with repeats. The caller frees their hashes. */
perron_shingles perron_shingle(perron_site *site, const char *text);

/* Sorts them and drops repeats, as perron_jaccard needs. */
void perron_shingles_to_set(perron_shingles *shingles);

double perron_jaccard(const perron_shingles *a, const perron_shingles *b);

void perron_minhash_of(const perron_shingles *shingles, perron_minhash *minhash);
double perron_minhash_agreement(const perron_minhash *a, const perron_minhash *b);

#endif
