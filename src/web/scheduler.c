#include "web/scheduler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/machine.h"
#include "core/memory.h"
#include "web/robots.h"
#include "web/url_parts.h"

#define MAX_RETRIES 2
#define MAX_ROBOTS_REDIRECTS 5
#define ROBOTS_LIFE 86400 /* seconds, by RFC 9309 */

/* A name, whatever the scheme and port. */
typedef struct perron_host {
    bool busy;
    double answered;     /* when it last did */
    double crawl_delay;  /* that it asks for */
    double closed_until; /* by its Retry-After */
} perron_host;

/* A scheme, name and port, which have one robots.txt. */
typedef struct perron_web_origin {
    perron_robots robots;
    double expires;      /* 0 until they are known */
    char problem[320];   /* why they could not be had, which forbids everything */
    perron_visit *visit; /* to robots.txt, while there is one */
    int redirects;
} perron_web_origin;

/* Zeroed records, made when their names are first asked for. */
typedef struct directory {
    perron_labels *names;
    void **records;
    size_t count, capacity;
} directory;

struct perron_scheduler {
    const perron_crawl_options *options;
    perron_fetcher *fetcher;
    directory hosts, origins;
    double now;  /* the same for a whole round of offers, so that none overtakes another */
    double wake; /* when the first of the waiting visits may go */
};

static void *look_up(directory *in, const char *name, size_t length, size_t size) {
    uint32_t k = 0;
    void **records = perron_grow(in->records, &in->capacity, in->count + 1, sizeof *records);
    in->records = records ? records : in->records;
    if (!records || perron_labels_intern(in->names, name, length, &k, NULL)) {
        return NULL;
    }
    if (k == in->count) {
        records[in->count++] = calloc(1, size);
    }
    return records[k];
}

static void clear_directory(directory *in) {
    while (in->count > 0) {
        free(in->records[--in->count]);
    }
    free(in->records);
    perron_labels_free(in->names);
}

static bool is_for_robots(const perron_visit *visit) {
    return visit == visit->origin->visit;
}

/* A visit to robots.txt has its origin already, and keeps it through redirects. */
static bool find_places(perron_scheduler *s, perron_visit *visit) {
    const char *url = visit->url.text;
    if (!visit->host) {
        perron_url_parts parts = perron_url_split(url);
        visit->host =
            look_up(&s->hosts, url + parts.host, parts.port - parts.host, sizeof(perron_host));
        visit->origin = visit->origin
                            ? visit->origin
                            : look_up(&s->origins, url, parts.path, sizeof(perron_web_origin));
    }
    return visit->host && visit->origin;
}

static perron_status start_when_ready(perron_scheduler *s, perron_visit *visit,
                                      perron_error *error) {
    perron_host *host = visit->host;
    double now = s->now;
    if (host->busy || visit->done || !perron_fetcher_has_room(s->fetcher)) {
        return PERRON_OK;
    }
    double asked = fmax(host->crawl_delay, host->closed_until - now);
    double delay = fmax(s->options->delay, host->crawl_delay);
    double ready = host->answered ? fmax(host->answered + delay, host->closed_until) : now;
    if (asked > fmax(PERRON_MAX_WAIT, s->options->delay)) {
        perron_response_fail(&visit->response,
                             "the server asks for a wait of %.0f s, and the limit is %d s", asked,
                             PERRON_MAX_WAIT);
        visit->done = true;
        s->wake = now;
    } else if (ready > now) {
        s->wake = fmin(s->wake, ready);
    } else {
        host->busy = true;
        return perron_fetch(s->fetcher, visit->url.text, is_for_robots(visit), &visit->response,
                            error);
    }
    return PERRON_OK;
}

static void end_robots_visit(perron_web_origin *origin) {
    if (origin->visit) {
        perron_response_clear(&origin->visit->response);
        free(origin->visit);
        origin->visit = NULL;
    }
}

/* `reference` is relative to `base`. False if it does not lead to a web URL, or memory ran out. */
static bool begin_robots_visit(perron_web_origin *origin, const char *reference, const char *base) {
    perron_visit *visit = calloc(1, sizeof *visit);
    if (!visit || perron_url_normalise(reference, &(perron_url_options){base}, &visit->url, NULL) ||
        !perron_url_is_web(visit->url.text)) {
        free(visit);
        return false;
    }
    end_robots_visit(origin);
    visit->origin = origin;
    origin->visit = visit;
    return true;
}

/* By RFC 9309, a file that is not there allows everything, and one out of reach nothing. */
static perron_status read_robots(perron_web_origin *origin, double now, perron_error *error) {
    perron_response *response = &origin->visit->response;
    if (perron_response_redirects(response) && origin->redirects++ < MAX_ROBOTS_REDIRECTS) {
        if (begin_robots_visit(origin, response->location.bytes, origin->visit->url.text)) {
            return PERRON_OK;
        }
        perron_response_fail(response, "it redirects to what is not an http or https URL");
    }
    if (response->code >= 500 || response->code == 429) {
        perron_response_fail(response, "HTTP status %ld", response->code);
    }
    perron_robots_clear(&origin->robots);
    memcpy(origin->problem, response->problem, sizeof origin->problem);
    perron_status status = perron_robots_parse(perron_buffer_text(&response->body),
                                               response->body.length, &origin->robots, error);
    origin->expires = now + ROBOTS_LIFE;
    origin->redirects = 0;
    end_robots_visit(origin);
    return status;
}

static perron_status seek_robots(perron_scheduler *s, const perron_visit *page,
                                 perron_error *error) {
    perron_web_origin *origin = page->origin;
    if (!origin->visit && !begin_robots_visit(origin, "/robots.txt", page->url.text)) {
        snprintf(origin->problem, sizeof origin->problem, "its URL would be too long");
        origin->expires = INFINITY;
        return PERRON_OK;
    }
    if (!origin->visit->done) {
        return find_places(s, origin->visit) ? start_when_ready(s, origin->visit, error)
                                             : PERRON_OUT_OF_MEMORY(error);
    }
    perron_status status = read_robots(origin, s->now, error);
    s->wake = s->now;
    page->host->crawl_delay = fmax(page->host->crawl_delay, origin->robots.delay);
    return status;
}

static void ask_permission(perron_visit *visit) {
    const perron_web_origin *origin = visit->origin;
    const char *url = visit->url.text;
    if (origin->problem[0]) {
        perron_response_fail(&visit->response, "cannot get its robots.txt: %s", origin->problem);
    } else {
        visit->permitted = perron_robots_allow(&origin->robots, url + perron_url_split(url).path);
        visit->forbidden = !visit->permitted;
    }
    visit->done = !visit->permitted;
}

perron_status perron_scheduler_offer(perron_scheduler *scheduler, perron_visit *visit,
                                     perron_error *error) {
    if (!find_places(scheduler, visit)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    if (visit->done || visit->host->busy) {
        return PERRON_OK;
    }
    double now = scheduler->now;
    if (!visit->permitted) {
        perron_status status =
            now < visit->origin->expires ? PERRON_OK : seek_robots(scheduler, visit, error);
        if (status || now >= visit->origin->expires) {
            return status;
        }
        ask_permission(visit);
    }
    return start_when_ready(scheduler, visit, error);
}

/* A busy server that names no time gets twice the delay, and then four times. */
static void take_answer(perron_scheduler *s, perron_visit *visit) {
    perron_response *response = &visit->response;
    perron_host *host = visit->host;
    bool overloaded = response->code == 429 || response->code == 503;
    double pause = overloaded ? s->options->delay * (2 << visit->retries) : 0;
    host->busy = false;
    host->answered = perron_seconds();
    if (overloaded || response->code / 100 == 3) {
        pause = response->retry_after > 0 ? response->retry_after : fmin(pause, PERRON_MAX_WAIT);
        host->closed_until = host->answered + pause;
    }
    visit->done = !overloaded || visit->retries++ == MAX_RETRIES;
    if (!visit->done) {
        perron_response_clear(response);
    }
}

perron_status perron_scheduler_work(perron_scheduler *scheduler, double nap, perron_error *error) {
    perron_response *finished = NULL;
    perron_status status = perron_fetcher_work(scheduler->fetcher, &finished, error);
    if (finished) {
        take_answer(scheduler, (perron_visit *)finished);
    } else if (nap > 0 && !status) {
        perron_fetcher_wait(scheduler->fetcher, fmin(scheduler->wake - perron_seconds(), nap));
    }
    scheduler->now = perron_seconds();
    scheduler->wake = INFINITY;
    return status;
}

perron_status perron_scheduler_new(const perron_crawl_options *options, perron_address_rule *rule,
                                   perron_scheduler **scheduler, perron_error *error) {
    perron_scheduler *made = *scheduler = calloc(1, sizeof *made);
    if (!made || perron_labels_text(&made->hosts.names, NULL) ||
        perron_labels_text(&made->origins.names, NULL)) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    made->options = options;
    made->now = perron_seconds();
    return perron_fetcher_new(options, rule, &made->fetcher, error);
}

void perron_scheduler_free(perron_scheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    perron_fetcher_free(scheduler->fetcher);
    for (size_t k = 0; k < scheduler->origins.count; k++) {
        perron_web_origin *origin = scheduler->origins.records[k];
        if (origin) {
            end_robots_visit(origin);
            perron_robots_clear(&origin->robots);
        }
    }
    clear_directory(&scheduler->hosts);
    clear_directory(&scheduler->origins);
    free(scheduler);
}
