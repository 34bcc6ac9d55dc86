/* The blend is text × (1 + ¼ · p/(p + 1/N)), for a page with PageRank p among N. The boost levels
 * off, so authority decides between pages that fit the words about equally, but no fame makes up
 * for a text score that is a fifth lower. */
#include "perron/search.h"

#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "perron/ranking.h"
#include "web/bm25.h"
#include "web/link_cache.h"
#include "web/snippet.h"
#include "web/words.h"

#define MOST_BOOST 0.25

const char *const perron_search_order_names[] = {"blend", "text", "pagerank", "subgraph", NULL};

typedef struct job {
    perron_site *site;
    const perron_query *query;
    perron_labels *words;
    perron_corpus corpus;
    perron_relevance *relevance;
    perron_node_map matches;
} job;

static int add_word(void *context, int flags, const char *word, int length, int begin, int end) {
    (void)flags, (void)begin, (void)end;
    uint32_t which = 0;
    return perron_labels_intern(context, word, (size_t)length, &which, NULL) ? SQLITE_NOMEM
                                                                             : SQLITE_OK;
}

static void split_query(job *work) {
    perron_site *site = work->site;
    perron_read_words(site, work->query->words, add_word, work->words);
    if (!site->status && perron_labels_count(work->words) > PERRON_MAX_QUERY_WORDS) {
        site->status = PERRON_FAIL(&site->error, PERRON_TOO_BIG,
                                   "a query may have at most %d words", PERRON_MAX_QUERY_WORDS);
    }
}

static void find_matches(job *work) {
    uint32_t needed = work->query->any ? 1 : perron_labels_count(work->words);
    for (uint32_t id = 1; needed > 0 && id < work->corpus.limit; id++) {
        if (work->relevance[id].words >= needed) {
            perron_node_map_add(&work->matches, id);
        }
    }
}

/* The parts of a page's score, and the score itself unless that needs the subgraph. */
static perron_hit weigh(const job *work, uint32_t id) {
    perron_hit hit = {.text = work->relevance[id].score,
                      .pagerank = work->corpus.facts[id].pagerank};
    hit.boost = 1 + MOST_BOOST * hit.pagerank / (hit.pagerank + 1.0 / work->corpus.pages);
    hit.score = work->query->order == PERRON_BY_PAGERANK ? hit.pagerank
                : work->query->order == PERRON_BY_TEXT   ? hit.text
                                                         : hit.text * hit.boost;
    return hit;
}

/* The matches become the nodes of a graph, which has links only where the order needs them. */
static double *score_matches(job *work, perron_graph **graph) {
    perron_site *site = work->site;
    if (work->query->order == PERRON_BY_SUBGRAPH) {
        *graph = perron_site_subgraph(site, &work->matches);
        return perron_site_pagerank(site, *graph);
    }
    uint32_t count = work->matches.count;
    site->status = perron_graph_new(&(perron_edges){count}, NULL,
                                    &(perron_graph_options){.threads = 1}, graph, &site->error);
    double *scores = perron_site_need(site, perron_allocate(count, sizeof *scores));
    for (uint32_t node = 0; scores && node < count; node++) {
        scores[node] = weigh(work, work->matches.id[node]).score;
    }
    return scores;
}

static void list_hit(job *work, perron_place place, perron_hits *hits) {
    perron_site *site = work->site;
    uint32_t id = work->matches.id[place.node];
    sqlite3_stmt *row = perron_sql(
        site, "SELECT url, title, text FROM urls JOIN pages USING (id) WHERE id = ?", "i", id);
    if (!perron_sql_next(site, row)) {
        perron_site_damaged(site);
        return;
    }
    perron_hit hit = weigh(work, id);
    hit.rank = place.rank;
    hit.score = place.score;
    hit.page = perron_site_need(site, strdup(perron_sql_text(site, row, 0)));
    hit.title = perron_site_need(site, strdup(perron_sql_text(site, row, 1)));
    hit.snippet = perron_snippet(site, perron_sql_text(site, row, 2), work->words);
    hits->hits[hits->count++] = hit;
}

static void rank_matches(job *work, perron_hits *hits) {
    perron_site *site = work->site;
    perron_graph *graph = NULL;
    perron_ranking ranking = {0};
    double *scores = score_matches(work, &graph);
    if (!site->status) {
        uint32_t top = work->query->top ? work->query->top : UINT32_MAX;
        site->status = perron_rank(graph, scores, 0, top, &ranking, &site->error);
    }
    hits->hits = perron_site_need(site, perron_allocate(ranking.count, sizeof *hits->hits));
    for (uint32_t k = 0; hits->hits && k < ranking.count; k++) {
        list_hit(work, ranking.places[k], hits);
    }
    perron_ranking_clear(&ranking);
    perron_graph_free(graph);
    free(scores);
}

perron_status perron_search(perron_site *site, const perron_query *query, perron_hits *hits,
                            perron_error *error) {
    *hits = (perron_hits){0};
    job work = {site, query};
    site->status = perron_labels_text(&work.words, &site->error);
    perron_site_begin(site);
    split_query(&work);
    work.matches = perron_node_map_new(site);
    perron_page_fact *facts = perron_page_facts(site, work.matches.limit, false);
    work.corpus = perron_corpus_of(facts, work.matches.limit);
    work.relevance = perron_bm25(site, &work.corpus, work.words, query->any);
    if (!site->status) {
        find_matches(&work);
    }
    hits->pages = work.corpus.pages;
    hits->matches = work.matches.count;
    if (hits->matches > 0) {
        rank_matches(&work, hits);
    }
    free(facts);
    free(work.relevance);
    perron_node_map_clear(&work.matches);
    perron_labels_free(work.words);
    return perron_site_end(site, error);
}

void perron_hits_clear(perron_hits *hits) {
    for (uint32_t k = 0; k < hits->count; k++) {
        free(hits->hits[k].page);
        free(hits->hits[k].title);
        free(hits->hits[k].snippet);
    }
    free(hits->hits);
    *hits = (perron_hits){0};
}
