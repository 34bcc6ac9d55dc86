/* The front of the queue of URLs, held in memory so that its visits can run ahead. */
#ifndef PERRON_WEB_FRONTIER_H
#define PERRON_WEB_FRONTIER_H

#include "web/database.h"
#include "web/reading.h"
#include "web/scheduler.h"

#define PERRON_MAX_ERRANDS 1024

typedef struct perron_errand {
    uint32_t id, turn, hops; /* as in the table `urls` */
    perron_url name;         /* after any unsafe steps; the visit's URL is before them */
    perron_visit visit;
    perron_reading reading;
} perron_errand;

typedef struct perron_frontier {
    perron_site *site;
    perron_errand *errands[PERRON_MAX_ERRANDS];
    size_t count;
    uint32_t last_turn; /* that has been loaded */
} perron_frontier;

/* Loads from the database until there are `wanted` errands, or no more fit, or none is left. */
void perron_frontier_fill(perron_frontier *frontier, uint64_t wanted);

/* Takes the first errand away. The caller frees it. */
perron_errand *perron_frontier_take(perron_frontier *frontier);
void perron_errand_free(perron_errand *errand);

/* Gives a queued URL the turn of `from`, which has just been taken and redirects to it. */
void perron_frontier_follow(perron_frontier *frontier, const perron_errand *from, uint32_t id,
                            const char *request);

void perron_frontier_clear(perron_frontier *frontier);

#endif
