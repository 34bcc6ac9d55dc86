#include "web/reading.h"

/* A smaller page is parsed in less time than it takes to hand over. */
#define THREAD_BYTES (16 << 10)

static void *read_page(void *context) {
    perron_reading *reading = context;
    const perron_response *response = reading->response;
    reading->status =
        perron_read_html(perron_buffer_text(&response->body), response->body.length,
                         perron_buffer_text(&response->type), &reading->page, &reading->error);
    reading->done = true;
    return NULL;
}

void perron_reading_begin(perron_reading *reading, const perron_response *response) {
    if (reading->response) {
        return;
    }
    reading->response = response;
    reading->threaded = response->body.length >= THREAD_BYTES &&
                        pthread_create(&reading->thread, NULL, read_page, reading) == 0;
    if (!reading->threaded) {
        read_page(reading);
    }
}

void perron_reading_clear(perron_reading *reading) {
    if (reading->threaded) {
        pthread_join(reading->thread, NULL);
    }
    perron_page_clear(&reading->page);
}
