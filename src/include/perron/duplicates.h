/* Exact and near duplicates. A text's shingles are its runs of three words, and two texts are as
 * similar as their sets of shingles: Jaccard's |A ∩ B| ÷ |A ∪ B|. */
#ifndef PERRON_DUPLICATES_H
#define PERRON_DUPLICATES_H

#include "perron/site.h"

PERRON_BEGIN_DECLS

/* The default similarity from which pages count as near duplicates, and the least allowed. */
#define PERRON_NEAR_DUPLICATE 0.8
#define PERRON_LEAST_THRESHOLD 0.5

#define PERRON_MINHASHES 128
#define PERRON_SHA256_SIZE 32

typedef struct perron_shingles {
    uint64_t *hashes; /* distinct, in increasing order */
    size_t count;     /* one for a text of one or two words; none without words */
} perron_shingles;

/* The least value of each of 128 hash functions on a set of shingles. */
typedef struct perron_minhash {
    uint32_t least[PERRON_MINHASHES];
} perron_minhash;

typedef struct perron_fingerprint {
    uint8_t sha256[PERRON_SHA256_SIZE]; /* of the bytes */
    perron_shingles shingles;           /* of the text */
    perron_minhash minhash;
    uint64_t simhash;
} perron_fingerprint;

/* Reads HTML if the name says so, and otherwise text. Release it with perron_fingerprint_clear. */
perron_status perron_fingerprint_file(const char *path, perron_fingerprint *fingerprint,
                                      perron_error *error);
void perron_fingerprint_clear(perron_fingerprint *fingerprint);

/* A text without words is like no other: its similarities are 0. */
typedef struct perron_likeness {
    bool identical;
    double jaccard;
    double estimate;      /* of jaccard: the share of MinHashes that agree */
    int simhash_distance; /* bits that differ, of 64 */
} perron_likeness;

perron_likeness perron_compare_fingerprints(const perron_fingerprint *a,
                                            const perron_fingerprint *b);

typedef struct perron_duplicate {
    uint32_t group; /* from 1 */
    char *page;
    bool identical; /* to the first page of its group, which is listed too */
    double jaccard; /* likewise */
} perron_duplicate;

typedef struct perron_duplicates {
    perron_duplicate *members; /* group by group, each in order of discovery */
    size_t count;
    uint32_t groups;
} perron_duplicates;

/* Every member is at least `threshold` similar to its group's first page.
 * Release the result with perron_duplicates_clear. */
perron_status perron_site_duplicates(perron_site *site, double threshold,
                                     perron_duplicates *duplicates, perron_error *error);
void perron_duplicates_clear(perron_duplicates *duplicates);

PERRON_END_DECLS
#endif
