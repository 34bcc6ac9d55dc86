/* MinHash (Broder): under a random hash function, the least value over A ∪ B is equally likely to
 * come from any member, so the least over A equals the least over B with probability
 * |A ∩ B| ÷ |A ∪ B|. The share of k functions that agree estimates J within √(J(1 − J)/k).
 *
 * SimHash (Charikar): each bit is the majority vote of that bit over the members' hashes, so sets
 * that mostly coincide differ in few bits. */
#include "web/shingles.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/machine.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/random.h"
#include "web/page.h"
#include "web/words.h"

enum {
    SHINGLE_WORDS = 3
};

typedef struct shingler {
    perron_shingles shingles;
    size_t capacity, words;
    uint64_t last[SHINGLE_WORDS]; /* hashes of the latest words */
} shingler;

/* The first words all write to the first place, so that a very short text has one shingle. */
static int add_word(void *context, int flags, const char *word, int length, int begin, int end) {
    (void)flags, (void)begin, (void)end;
    shingler *s = context;
    size_t count = ++s->words < SHINGLE_WORDS ? 1 : s->words - SHINGLE_WORDS + 1;
    uint64_t *hashes = perron_grow(s->shingles.hashes, &s->capacity, count, sizeof *hashes);
    if (!hashes) {
        return SQLITE_NOMEM;
    }
    s->last[0] = s->last[1];
    s->last[1] = s->last[2];
    s->last[2] = XXH3_64bits(word, (size_t)length);
    hashes[count - 1] = XXH3_64bits(s->last, sizeof s->last);
    s->shingles = (perron_shingles){hashes, count};
    return SQLITE_OK;
}

perron_shingles perron_shingle(perron_site *site, const char *text) {
    shingler s = {0};
    perron_read_words(site, text, add_word, &s);
    return s.shingles;
}

void perron_shingles_to_set(perron_shingles *shingles) {
    if (shingles->count == 0) {
        return;
    }
    uint64_t *hashes = shingles->hashes;
    qsort(hashes, shingles->count, sizeof *hashes, perron_by_uint64);
    size_t kept = 1;
    for (size_t k = 1; k < shingles->count; k++) {
        if (hashes[k] != hashes[kept - 1]) {
            hashes[kept++] = hashes[k];
        }
    }
    shingles->count = kept;
}

double perron_jaccard(const perron_shingles *a, const perron_shingles *b) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = PERRON_ORDER(a->hashes[i], b->hashes[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared ? (double)shared / (double)(a->count + b->count - shared) : 0;
}

/* The shingles' hashes are random already, so multiplying by an odd number is hash enough. */
PERRON_WIDE static void keep_least(const perron_shingles *shingles, const uint32_t *restrict factor,
                                   uint32_t *restrict least) {
    for (size_t s = 0; s < shingles->count; s++) {
        uint32_t shingle = (uint32_t)shingles->hashes[s];
        for (int k = 0; k < PERRON_MINHASHES; k++) {
            uint32_t value = factor[k] * shingle;
            least[k] = value < least[k] ? value : least[k];
        }
    }
}

void perron_minhash_of(const perron_shingles *shingles, perron_minhash *minhash) {
    perron_random random = {1};
    uint32_t factor[PERRON_MINHASHES];
    for (int k = 0; k < PERRON_MINHASHES; k++) {
        factor[k] = (uint32_t)perron_random_bits(&random) | 1;
        minhash->least[k] = UINT32_MAX;
    }
    keep_least(shingles, factor, minhash->least);
}

double perron_minhash_agreement(const perron_minhash *a, const perron_minhash *b) {
    int agreeing = 0;
    for (int k = 0; k < PERRON_MINHASHES; k++) {
        agreeing += a->least[k] == b->least[k];
    }
    return (double)agreeing / PERRON_MINHASHES;
}

static uint64_t simhash_of(const perron_shingles *set) {
    uint64_t simhash = 0;
    for (int bit = 0; bit < 64; bit++) {
        size_t votes = 0;
        for (size_t s = 0; s < set->count; s++) {
            votes += set->hashes[s] >> bit & 1;
        }
        simhash |= (uint64_t)(2 * votes > set->count) << bit;
    }
    return simhash;
}

static perron_status fingerprint_page(const perron_page *page, const char *name,
                                      perron_fingerprint *fingerprint, perron_error *error) {
    perron_site *splitter = NULL; /* an empty database, for the sake of its idea of a word */
    perron_status status = perron_database_open(NULL, name, &splitter, error);
    if (status) {
        return status;
    }
    perron_site_begin(splitter);
    fingerprint->shingles = perron_shingle(splitter, perron_buffer_text(&page->text));
    status = perron_site_end(splitter, error);
    perron_site_close(splitter);
    memcpy(fingerprint->sha256, page->sha256, sizeof page->sha256);
    perron_shingles_to_set(&fingerprint->shingles);
    perron_minhash_of(&fingerprint->shingles, &fingerprint->minhash);
    fingerprint->simhash = simhash_of(&fingerprint->shingles);
    return status;
}

perron_status perron_fingerprint_file(const char *path, perron_fingerprint *fingerprint,
                                      perron_error *error) {
    *fingerprint = (perron_fingerprint){0};
    perron_page page;
    perron_error cause;
    perron_status status = perron_read_page_file(path, path, &page, &cause);
    status = status ? PERRON_FAIL(error, status, "%s: %s", path, cause.message)
                    : fingerprint_page(&page, path, fingerprint, error);
    perron_page_clear(&page);
    return status;
}

void perron_fingerprint_clear(perron_fingerprint *fingerprint) {
    free(fingerprint->shingles.hashes);
    *fingerprint = (perron_fingerprint){0};
}

perron_likeness perron_compare_fingerprints(const perron_fingerprint *a,
                                            const perron_fingerprint *b) {
    bool identical = memcmp(a->sha256, b->sha256, sizeof a->sha256) == 0;
    bool have_words = a->shingles.count && b->shingles.count; /* or else only bytes can agree */
    return (perron_likeness){
        .identical = identical,
        .jaccard = have_words ? perron_jaccard(&a->shingles, &b->shingles) : identical,
        .estimate = have_words ? perron_minhash_agreement(&a->minhash, &b->minhash) : identical,
        .simhash_distance = __builtin_popcountll(a->simhash ^ b->simhash),
    };
}
