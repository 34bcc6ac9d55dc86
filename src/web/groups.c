/* Pages are taken in order. Each joins the group of an earlier page that it resembles, or else
 * becomes a leader that later pages may join. Likeness is always to the leader, so a chain of small
 * changes never joins two pages that have little in common.
 *
 * Banding finds the leaders worth a look. A MinHash is cut into b bands of r values, and a leader
 * is filed in one bucket for each band. Two pages with similarity J share a bucket with probability
 * 1 − (1 − Jʳ)ᵇ. Only the best estimate is checked exactly, so each page costs a bounded amount. */
#include "web/groups.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "perron/method.h"
#include "web/shingles.h"

#define RECALL 0.995        /* of pairs right at the threshold, this share must meet in a bucket */
#define ESTIMATE_SLACK 0.15 /* over three standard errors of a MinHash estimate */
#define BUCKET_DEPTH 8      /* a crowded bucket is a site's template, and says little */

typedef struct grouper {
    perron_site *site;
    double threshold;
    perron_membership *members;
    perron_labels *digests;  /* the SHA-256 of each distinct body, which number them from 0 */
    uint32_t *body_id;       /* for each body: the first page that has it, */
    perron_minhash *minhash; /* its MinHash, */
    uint32_t *older;         /* and, for each band, the body + 1 that is next in its bucket */
    uint32_t *newest;        /* for each band and bucket: a leader's body + 1, or 0 */
    size_t rows, bands, buckets;
} grouper;

static size_t rows_for(double threshold) {
    int rows = PERRON_MINHASHES;
    for (; rows > 1; rows--) {
        int bands = PERRON_MINHASHES / rows;
        if (1 - pow(1 - pow(threshold, rows), bands) >= RECALL) {
            break;
        }
    }
    return (size_t)rows;
}

static uint32_t *bucket(const grouper *g, uint32_t body, size_t band) {
    uint64_t hash =
        XXH3_64bits(g->minhash[body].least + band * g->rows, g->rows * sizeof(uint32_t));
    return &g->newest[band * g->buckets + hash % g->buckets];
}

static void make_leader(grouper *g, uint32_t body) {
    for (size_t band = 0; band < g->bands; band++) {
        uint32_t *newest = bucket(g, body, band);
        g->older[body * g->bands + band] = *newest;
        *newest = body + 1;
    }
}

/* The id of the leader that seems most like this body, or 0 if none comes near the threshold. */
static uint32_t likeliest_leader(const grouper *g, uint32_t body) {
    uint32_t leader = 0;
    double best = g->threshold - ESTIMATE_SLACK;
    for (size_t band = 0; band < g->bands; band++) {
        uint32_t entry = *bucket(g, body, band);
        for (int depth = 0; entry && depth < BUCKET_DEPTH; depth++) {
            double estimate = perron_minhash_agreement(&g->minhash[body], &g->minhash[entry - 1]);
            if (estimate > best) {
                best = estimate;
                leader = g->body_id[entry - 1];
            }
            entry = g->older[(entry - 1) * g->bands + band];
        }
    }
    return leader;
}

static double exact_similarity(perron_site *site, perron_shingles *shingles, uint32_t leader) {
    sqlite3_stmt *row = perron_sql(site, "SELECT text FROM pages WHERE id = ?", "i", leader);
    perron_shingles other =
        perron_shingle(site, perron_sql_next(site, row) ? perron_sql_text(site, row, 0) : "");
    perron_shingles_to_set(shingles);
    perron_shingles_to_set(&other);
    double jaccard = perron_jaccard(shingles, &other);
    free(other.hashes);
    return jaccard;
}

static void place_new_body(grouper *g, uint32_t id, uint32_t body, const char *text) {
    g->body_id[body] = id;
    perron_shingles shingles = perron_shingle(g->site, text);
    if (shingles.count > 0) {
        perron_minhash_of(&shingles, &g->minhash[body]);
        uint32_t leader = likeliest_leader(g, body);
        double jaccard = leader ? exact_similarity(g->site, &shingles, leader) : 0;
        if (jaccard >= g->threshold) {
            g->members[id] = (perron_membership){.leader = leader, .jaccard = jaccard};
        } else {
            make_leader(g, body);
        }
    }
    free(shingles.hashes);
}

static void place_pages(grouper *g, uint32_t limit) {
    perron_site *site = g->site;
    sqlite3_stmt *rows = perron_sql(site, "SELECT id, sha256, text FROM pages ORDER BY id", "");
    while (perron_sql_next(site, rows)) {
        uint32_t id = perron_sql_id(site, rows, 0, limit);
        uint32_t known = perron_labels_count(g->digests);
        uint32_t body = 0;
        size_t size = 0;
        const char *digest = perron_sql_bytes(site, rows, 1, &size);
        if (perron_labels_intern(g->digests, digest, size, &body, NULL)) {
            perron_site_need(site, NULL);
        } else if (body == known) {
            place_new_body(g, id, body, perron_sql_text(site, rows, 2));
        } else {
            uint32_t twin = g->body_id[body];
            g->members[id] =
                g->members[twin].leader ? g->members[twin] : (perron_membership){twin, true, 1};
        }
    }
}

static void *zeroed(perron_site *site, size_t count, size_t size) {
    return perron_site_need(site, perron_allocate_zeroed(count, size));
}

perron_membership *perron_group_pages(perron_site *site, uint32_t limit, double threshold) {
    size_t pages = (size_t)perron_sql_run(site, "SELECT count(*) FROM pages NOT INDEXED", "");
    grouper g = {.site = site, .threshold = threshold, .rows = rows_for(threshold)};
    g.bands = PERRON_MINHASHES / g.rows;
    g.buckets = 2 * pages + 1;
    g.members = zeroed(site, limit, sizeof *g.members);
    g.body_id = zeroed(site, pages, sizeof *g.body_id);
    g.minhash = zeroed(site, pages, sizeof *g.minhash);
    g.older = zeroed(site, pages * g.bands, sizeof *g.older);
    g.newest = zeroed(site, g.buckets * g.bands, sizeof *g.newest);
    if (perron_labels_text(&g.digests, NULL)) {
        perron_site_need(site, NULL);
    }
    place_pages(&g, limit);
    perron_labels_free(g.digests);
    free(g.body_id);
    free(g.minhash);
    free(g.older);
    free(g.newest);
    return g.members;
}
