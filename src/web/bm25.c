/* BM25. A page of L words, in which a word of the query occurs f times, gains
 *
 *     idf · f(k₁ + 1) / (f + k₁(1 − b + bL/L̄)),   idf = ln(1 + (N − n + ½)/(n + ½)),
 *
 * where n of the N pages hold the word. FTS5 has a bm25() of its own, but its idf vanishes for a
 * word on half the pages, and it looks up each page's length with a query. So we read only the
 * lists of occurrences from the index. */
#include "web/bm25.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "perron/search.h"
#include "web/words.h"

#define K1 1.2
#define B 0.75
#define TITLE_WEIGHT 10 /* an occurrence in the title counts as this many */

typedef struct posting {
    uint32_t id, frequency;
} posting;

typedef struct postings {
    posting *list;
    uint32_t count, limit;
    uint32_t holders; /* pages with the word, of which the list has those that can still match */
    const perron_relevance *so_far;
    uint32_t needed; /* earlier words that such a page holds */
} postings;

static int add_posting(const Fts5ExtensionApi *api, Fts5Context *row, void *context) {
    postings *found = context;
    int64_t id = api->xRowid(row);
    if (id < 1 || id >= found->limit || found->count == found->limit) {
        return SQLITE_CORRUPT;
    }
    found->holders++;
    if (found->so_far[id].words < found->needed) {
        return SQLITE_OK;
    }
    Fts5PhraseIter place;
    int column = 0;
    int offset = 0;
    uint32_t frequency = 0;
    int code = api->xPhraseFirst(row, 0, &place, &column, &offset);
    for (; !code && column >= 0; api->xPhraseNext(row, &place, &column, &offset)) {
        frequency += column == 0 ? TITLE_WEIGHT : 1;
    }
    found->list[found->count++] = (posting){(uint32_t)id, frequency};
    return code;
}

/* SQL's read_postings(words, pointer): from any one matching row, it walks them all. */
static void read_postings(const Fts5ExtensionApi *api, Fts5Context *row, sqlite3_context *result,
                          int count, sqlite3_value **arguments) {
    const perron_site *site = api->xUserData(row);
    postings *found =
        count ? site->api.sqlite3_value_pointer(arguments[0], PERRON_SQL_POINTER) : NULL;
    int code = found ? api->xQueryPhrase(row, 0, found, add_posting) : SQLITE_MISUSE;
    if (code) {
        site->api.sqlite3_result_error_code(result, code);
    }
}

/* A word holds no quotation mark, and within them nothing is syntax. */
static void find_word(perron_site *site, const char *word, postings *found) {
    char *quoted = NULL;
    found->count = found->holders = 0;
    if (asprintf(&quoted, "\"%s\"", word) < 0) {
        perron_site_need(site, NULL);
        return;
    }
    perron_sql_run(site, "SELECT read_postings(words, ?) FROM words WHERE words MATCH ?", "pt",
                   found, quoted);
    free(quoted);
}

static void add_scores(const perron_corpus *corpus, const postings *found,
                       perron_relevance *relevance) {
    double n = found->holders;
    double idf = log(1 + (corpus->pages - n + 0.5) / (n + 0.5));
    for (const posting *p = found->list; p < found->list + found->count; p++) {
        double f = p->frequency;
        double length = corpus->facts[p->id].words / corpus->mean_words;
        relevance[p->id].score += idf * f * (K1 + 1) / (f + K1 * (1 - B + B * length));
        relevance[p->id].words++;
    }
}

perron_corpus perron_corpus_of(const perron_page_fact *facts, uint32_t limit) {
    perron_corpus corpus = {limit, facts};
    for (uint32_t id = 1; facts && id < limit; id++) {
        corpus.pages += facts[id].pagerank > 0;
        corpus.mean_words += facts[id].words;
    }
    corpus.mean_words /= fmax(corpus.pages, 1);
    return corpus;
}

/* Long words tend to be rare, and so rule out most pages before the common words are read. */
static int longest_first(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? 1 : -1;
}

perron_relevance *perron_bm25(perron_site *site, const perron_corpus *corpus,
                              const perron_labels *words, bool any) {
    const char *order[PERRON_MAX_QUERY_WORDS];
    uint32_t count = site->status ? 0 : perron_labels_count(words);
    for (uint32_t k = 0; k < count; k++) {
        order[k] = perron_labels_get(words, k, NULL);
    }
    qsort(order, count, sizeof *order, longest_first);
    perron_relevance *relevance =
        perron_site_need(site, perron_allocate_zeroed(corpus->limit, sizeof *relevance));
    postings found = {perron_site_need(site, perron_allocate(corpus->limit, sizeof(posting))),
                      .limit = corpus->limit, .so_far = relevance};
    perron_define_index_function(site, "read_postings", read_postings);
    for (uint32_t k = 0; relevance && found.list && !site->status && k < count; k++) {
        found.needed = any ? 0 : k;
        find_word(site, order[k], &found);
        add_scores(corpus, &found, relevance);
    }
    free(found.list);
    return relevance;
}
