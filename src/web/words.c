#include "web/words.h"

#include <string.h>

static fts5_api *text_search(perron_site *site) {
    if (!site->text_search) {
        perron_sql_run(site, "SELECT fts5(?)", "p", &site->text_search);
    }
    return site->status ? NULL : perron_site_need(site, site->text_search);
}

/* The settings are those of the table `words`, in store.c. */
static void start_splitter(perron_site *site) {
    const char *settings[] = {"remove_diacritics", "2"};
    fts5_api *api = text_search(site);
    void *shared = NULL;
    if (api && perron_site_check_sql(
                   site, api->xFindTokenizer(api, "unicode61", &shared, &site->splitter))) {
        perron_site_check_sql(site,
                              site->splitter.xCreate(shared, settings, 2, &site->splitter_state));
    }
}

void perron_read_words(perron_site *site, const char *text, perron_word_reader *reader,
                       void *context) {
    if (!site->splitter_state) {
        start_splitter(site);
    }
    if (!site->status) {
        int code = site->splitter.xTokenize(site->splitter_state, context, FTS5_TOKENIZE_DOCUMENT,
                                            text, (int)strlen(text), reader);
        perron_site_check_sql(site, code == SQLITE_DONE ? SQLITE_OK : code);
    }
}

static int count_word(void *context, int flags, const char *word, int length, int begin, int end) {
    (void)flags, (void)word, (void)length, (void)begin, (void)end;
    ++*(uint32_t *)context;
    return SQLITE_OK;
}

uint32_t perron_count_words(perron_site *site, const char *text) {
    uint32_t count = 0;
    perron_read_words(site, text, count_word, &count);
    return count;
}

void perron_define_index_function(perron_site *site, const char *name,
                                  fts5_extension_function function) {
    fts5_api *api = text_search(site);
    if (api) {
        perron_site_check_sql(site, api->xCreateFunction(api, name, site, function, NULL));
    }
}
