/* Parses a response on a thread of its own, while the crawl fetches and records other pages. */
#ifndef PERRON_WEB_READING_H
#define PERRON_WEB_READING_H

#include <pthread.h>
#include <stdatomic.h>

#include "web/fetch.h"
#include "web/page.h"

/* Zero at first. It and the response stay in place until perron_reading_clear. */
typedef struct perron_reading {
    const perron_response *response; /* NULL until it begins */
    pthread_t thread;
    bool threaded;
    atomic_bool done; /* then the rest is as perron_read_html left it */
    perron_page page;
    perron_status status;
    perron_error error;
} perron_reading;

/* Does nothing the second time. */
void perron_reading_begin(perron_reading *reading, const perron_response *response);

/* Waits for the thread, if need be. */
void perron_reading_clear(perron_reading *reading);

#endif
