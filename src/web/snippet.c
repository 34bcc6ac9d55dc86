#include "web/snippet.h"

#include <stdio.h>
#include <string.h>

#include "perron/search.h"
#include "web/words.h"

enum { /* in bytes */
    SNIPPET = 160,
    CLUSTER = 120,     /* words of the query count together if they lie within this */
    LONGEST_WORD = 20, /* a longer one may be cut */
};

typedef struct seeker {
    const perron_labels *words;
    int after[PERRON_MAX_QUERY_WORDS]; /* 1 + where each word last began, or 0 */
    uint32_t best;                     /* the most words in a cluster, which is text[begin..end) */
    int begin, end;
} seeker;

static int see_word(void *context, int flags, const char *word, int length, int begin, int end) {
    (void)flags;
    seeker *s = context;
    uint32_t which = 0;
    if (perron_labels_find(s->words, word, (size_t)length, &which, NULL)) {
        return SQLITE_OK;
    }
    s->after[which] = begin + 1;
    uint32_t near = 0;
    for (uint32_t k = 0; k < perron_labels_count(s->words); k++) {
        if (s->after[k] && (k == which || end - s->after[k] < CLUSTER)) {
            near++;
            begin = s->after[k] - 1 < begin ? s->after[k] - 1 : begin;
        }
    }
    if (near > s->best) {
        s->best = near;
        s->begin = begin;
        s->end = end;
    }
    return near == perron_labels_count(s->words) ? SQLITE_DONE : SQLITE_OK;
}

/* Moves back from `at` to the start of a word, or failing that of a character. */
static int boundary(const char *text, int at) {
    for (int back = at; back > at - LONGEST_WORD; back--) {
        if (back == 0 || text[back] == '\0' || text[back - 1] == ' ') {
            return back;
        }
    }
    while (at > 0 && (text[at] & 0xC0) == 0x80) {
        at--;
    }
    return at;
}

char *perron_snippet(perron_site *site, const char *text, const perron_labels *words) {
    seeker s = {words};
    perron_read_words(site, text, see_word, &s);
    int length = (int)strlen(text);
    int lead = s.end - s.begin < CLUSTER ? (CLUSTER - (s.end - s.begin)) / 3 : 0;
    int begin = boundary(text, s.begin > lead && length > SNIPPET ? s.begin - lead : 0);
    int end = boundary(text, begin + SNIPPET < length ? begin + SNIPPET : length);
    char *snippet = NULL;
    int written = asprintf(&snippet, "%s%.*s%s", begin > 0 ? "… " : "", end - begin, text + begin,
                           end < length ? "…" : "");
    return perron_site_need(site, written < 0 ? NULL : snippet);
}
