#include "web/frontier.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SELECT_ERRAND "SELECT id, turn, hops, url, coalesce(request, url) FROM urls WHERE "

static void read_errand(perron_site *site, sqlite3_stmt *row, perron_errand *errand) {
    errand->id = perron_sql_id(site, row, 0, PERRON_MAX_NODES);
    errand->turn = perron_sql_id(site, row, 1, PERRON_MAX_NODES);
    errand->hops = (uint32_t)perron_sql_number(site, row, 2);
    snprintf(errand->name.text, sizeof errand->name, "%s", perron_sql_text(site, row, 3));
    snprintf(errand->visit.url.text, sizeof errand->visit.url, "%s", perron_sql_text(site, row, 4));
}

/* Adds the query's rows at the back. */
static void load(perron_frontier *frontier, sqlite3_stmt *rows) {
    while (perron_sql_next(frontier->site, rows)) {
        perron_errand *errand = perron_site_need(frontier->site, calloc(1, sizeof *errand));
        if (errand) {
            read_errand(frontier->site, rows, errand);
            frontier->errands[frontier->count++] = errand;
            frontier->last_turn =
                errand->turn > frontier->last_turn ? errand->turn : frontier->last_turn;
        }
    }
}

void perron_frontier_fill(perron_frontier *frontier, uint64_t wanted) {
    wanted = wanted < PERRON_MAX_ERRANDS ? wanted : PERRON_MAX_ERRANDS;
    if (frontier->count < wanted) {
        load(frontier,
             perron_sql(frontier->site,
                        SELECT_ERRAND "state = 'queued' AND turn > ? ORDER BY turn LIMIT ?", "ii",
                        frontier->last_turn, (uint32_t)(wanted - frontier->count)));
    }
}

perron_errand *perron_frontier_take(perron_frontier *frontier) {
    perron_errand *first = frontier->errands[0];
    memmove(frontier->errands, frontier->errands + 1, --frontier->count * sizeof(perron_errand *));
    return first;
}

void perron_errand_free(perron_errand *errand) {
    perron_reading_clear(&errand->reading);
    perron_response_clear(&errand->visit.response);
    free(errand);
}

/* A URL with another id keeps the request that it was queued with, which may be under way. */
void perron_frontier_follow(perron_frontier *frontier, const perron_errand *from, uint32_t id,
                            const char *request) {
    perron_site *site = frontier->site;
    if (id == from->id) {
        perron_sql_run(site, "UPDATE urls SET request = nullif(?, url) WHERE id = ?", "ti", request,
                       id);
    }
    perron_sql_run(site, "UPDATE urls SET turn = ?, hops = ? WHERE id = ?", "iii", from->turn,
                   from->hops + 1, id);
    size_t place = 0;
    while (place < frontier->count && frontier->errands[place]->id != id) {
        place++;
    }
    if (place == frontier->count) {
        load(frontier, perron_sql(site, SELECT_ERRAND "id = ? LIMIT 1", "i", id));
    }
    if (place < frontier->count) {
        perron_errand *errand = frontier->errands[place];
        errand->turn = from->turn;
        errand->hops = from->hops + 1;
        memmove(frontier->errands + 1, frontier->errands, place * sizeof(perron_errand *));
        frontier->errands[0] = errand;
    }
}

void perron_frontier_clear(perron_frontier *frontier) {
    while (frontier->count > 0) {
        perron_errand_free(frontier->errands[--frontier->count]);
    }
}
