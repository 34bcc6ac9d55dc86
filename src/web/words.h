/* Splits text into words as the search index does: runs of letters and digits, without case or
 * accents. */
#ifndef PERRON_WEB_WORDS_H
#define PERRON_WEB_WORDS_H

#include "web/database.h"

/* The word, which has no zero after it, stands for text[begin..end). Returns SQLITE_OK to go on,
 * and SQLITE_DONE to stop. */
typedef int perron_word_reader(void *context, int flags, const char *word, int length, int begin,
                               int end);

void perron_read_words(perron_site *site, const char *text, perron_word_reader *reader,
                       void *context);

uint32_t perron_count_words(perron_site *site, const char *text);

/* Makes `function` callable as name(words, ...) in queries on the index. */
void perron_define_index_function(perron_site *site, const char *name,
                                  fts5_extension_function function);

#endif
