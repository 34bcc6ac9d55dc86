/* Breadth first. Requests run ahead and end in any order, but their results are recorded strictly
 * in the order of the queue. So the graph depends neither on timing nor on interruptions. */
#include "web/spider.h"

#include <stdio.h>
#include <string.h>

#include "web/frontier.h"
#include "web/scope.h"
#include "web/url_parts.h"

/* Requests stop running ahead while their unrecorded pages take more than this. */
#define MAX_HELD_BYTES (64 << 20)
#define READ_AHEAD 4 /* pages that are parsed at once */

/* Seconds between looks at the first errand, and at whether the crawl is cancelled. */
#define FETCHING_NAP 0.1
#define READING_NAP 0.001

typedef struct spider {
    perron_record *record;
    perron_site *site;
    const perron_crawl_options *options;
    perron_scheduler *scheduler;
    perron_address_rule rule;
    perron_frontier frontier;
    perron_url home; /* the first page; empty while the start is still redirecting */
    perron_url base; /* of the references being resolved */
} spider;

static bool resolve(const spider *s, const char *reference, perron_url *request) {
    return !perron_url_normalise(reference, &(perron_url_options){s->base.text}, request, NULL) &&
           perron_is_fetchable(request->text);
}

static uint32_t discover(spider *s, const char *request) {
    perron_url name;
    memcpy(name.text, request, strlen(request) + 1);
    perron_url_rewrite(&name, &(perron_url_options){.unsafe_steps = s->options->unsafe_steps});
    bool wanted = !s->home.text[0] || perron_in_scope(s->options, s->home.text, request);
    return perron_record_url(s->record, name.text, request,
                             wanted ? PERRON_URL_QUEUED : PERRON_URL_OUTSIDE);
}

static uint32_t find_link(void *context, const char *reference) {
    perron_url request;
    return resolve(context, reference, &request) ? discover(context, request.text) : 0;
}

static void take_page(spider *s, perron_errand *errand) {
    perron_reading *reading = &errand->reading;
    const char *name = errand->name.text;
    if (!perron_record_check_reading(s->record, errand->id, name, reading->status,
                                     &reading->error)) {
        return;
    }
    if (!s->home.text[0]) {
        s->home = errand->name;
        perron_sql_run(s->site, "UPDATE crawl SET began_public = ?", "i",
                       (uint32_t)s->rule.began_public);
    }
    if (errand->visit.response.nofollow) {
        perron_page_drop_links(&reading->page);
    }
    s->base = perron_page_base(&reading->page, errand->visit.url.text);
    perron_record_page(s->record, errand->id, name, &reading->page, find_link, s);
}

static bool redirects_to(perron_site *site, uint32_t from, uint32_t to) {
    for (int hop = 0; hop < PERRON_MAX_REDIRECTS && from && from != to; hop++) {
        from = (uint32_t)perron_sql_run(site, "SELECT target FROM redirects WHERE source = ?", "i",
                                        from);
    }
    return from == to;
}

/* Returns what is wrong with the redirect, or NULL. Under unsafe steps, /a may redirect to /a/ and
 * so to its own name: it then stays queued, to be asked for in the other way. */
static const char *take_redirect(spider *s, const perron_errand *errand) {
    perron_url request;
    s->base = errand->visit.url;
    if (!resolve(s, errand->visit.response.location.bytes, &request)) {
        return "it redirects to a URL that is too long, or not plain http or https";
    }
    if (errand->hops >= PERRON_MAX_REDIRECTS) {
        return "too many redirects";
    }
    uint32_t target = discover(s, request.text);
    if (target == errand->id ? strcmp(request.text, errand->visit.url.text) == 0
                             : redirects_to(s->site, target, errand->id)) {
        return "its redirects form a loop";
    }
    if (target != errand->id) {
        perron_sql_run(s->site, "INSERT INTO redirects VALUES (?, ?)", "ii", errand->id, target);
        perron_record_fate(s->record, errand->id, errand->name.text, PERRON_URL_REDIRECT, NULL);
    }
    if (perron_record_is_queued(s->record, target)) {
        perron_frontier_follow(&s->frontier, errand, target, request.text);
    }
    return NULL;
}

static bool succeeded(const perron_response *response) {
    return !response->problem[0] && (response->code == 200 || response->code == 203);
}

static bool is_page(const perron_visit *visit) {
    return visit->done && succeeded(&visit->response) && perron_response_is_html(&visit->response);
}

static void take_result(spider *s, perron_errand *errand) {
    perron_response *response = &errand->visit.response;
    perron_url_state state = PERRON_URL_FAILED;
    const char *problem = NULL;
    if (is_page(&errand->visit)) {
        take_page(s, errand);
    } else if (perron_response_redirects(response)) {
        problem = take_redirect(s, errand);
    } else if (errand->visit.forbidden || succeeded(response)) {
        state = PERRON_URL_SKIPPED;
        problem = errand->visit.forbidden ? "robots.txt forbids it" : "it is not HTML";
    } else {
        perron_response_fail(response, "HTTP status %ld", response->code);
        problem = response->problem;
    }
    if (problem) {
        perron_record_fate(s->record, errand->id, errand->name.text, state, problem);
    }
}

static void begin_readings(perron_frontier *frontier) {
    for (size_t k = 0; k < frontier->count && k < READ_AHEAD; k++) {
        perron_errand *errand = frontier->errands[k];
        if (is_page(&errand->visit)) {
            perron_reading_begin(&errand->reading, &errand->visit.response);
        }
    }
}

static perron_status offer_visits(spider *s, perron_error *error) {
    size_t held = 0;
    for (size_t k = 0; k < s->frontier.count; k++) {
        held += s->frontier.errands[k]->visit.response.body.length;
    }
    size_t count = held > MAX_HELD_BYTES ? 1 : s->frontier.count;
    perron_status status = PERRON_OK;
    for (size_t k = 0; k < count && !status; k++) {
        status = perron_scheduler_offer(s->scheduler, &s->frontier.errands[k]->visit, error);
    }
    return status;
}

/* No more errands are loaded than pages are still wanted, so no request is wasted. */
static bool has_work(spider *s) {
    uint64_t most = s->options->max_pages ? s->options->max_pages : PERRON_DEFAULT_PAGES;
    uint64_t pages = s->record->counts[PERRON_URL_PAGE];
    perron_frontier_fill(&s->frontier, pages < most ? most - pages : 0);
    return s->frontier.count > 0;
}

/* The next request goes out before a result is recorded, so the server works while we do. */
static void advance(spider *s) {
    perron_error error;
    perron_status status = offer_visits(s, &error);
    begin_readings(&s->frontier);
    const perron_errand *first = s->frontier.errands[0];
    bool ready = first->visit.done && (!is_page(&first->visit) || first->reading.done);
    double nap = first->visit.done ? READING_NAP : FETCHING_NAP;
    status = status ? status : perron_scheduler_work(s->scheduler, ready ? 0 : nap, &error);
    if (perron_site_check(s->site, status, &error) && ready) {
        perron_errand *errand = perron_frontier_take(&s->frontier);
        take_result(s, errand);
        perron_errand_free(errand);
    }
}

static void begin_or_resume(spider *s, const char *start) {
    sqlite3_stmt *first =
        perron_sql(s->site, "SELECT url FROM urls WHERE id = (SELECT min(id) FROM pages)", "");
    while (perron_sql_next(s->site, first)) {
        snprintf(s->home.text, sizeof s->home, "%s", perron_sql_text(s->site, first, 0));
        s->rule.began_public = perron_sql_run(s->site, "SELECT began_public FROM crawl", "");
        s->rule.settled = true;
    }
    discover(s, start);
}

void perron_crawl_web(perron_record *record, const char *start) {
    perron_site *site = record->site;
    spider s = {record, site, record->options, .frontier = {site}};
    perron_error error;
    perron_site_check(site, perron_scheduler_new(s.options, &s.rule, &s.scheduler, &error), &error);
    begin_or_resume(&s, start);
    while (has_work(&s) && perron_record_go_on(record)) {
        advance(&s);
    }
    perron_scheduler_free(s.scheduler);
    perron_frontier_clear(&s.frontier);
}
