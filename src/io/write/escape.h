/* Users' text stays text, wherever it is written. It need not be valid UTF-8. */
#ifndef PERRON_IO_WRITE_ESCAPE_H
#define PERRON_IO_WRITE_ESCAPE_H

#include <stdbool.h>
#include <stdio.h>

/* Writes text for a terminal, with control codes and stray bytes spelled out, as in \x1b.
 * Returns the columns that it takes; with a NULL stream it only measures. */
size_t perron_put_visible(FILE *stream, const char *text);

/* Writes a JSON string, quotes included. A stray byte becomes U+FFFD. */
void perron_put_json(FILE *stream, const char *text);

/* Writes a CSV field. One that a spreadsheet would run as a formula gets a leading apostrophe.
 * On a `terminal`, control codes are spelled out; in a file they are kept. */
void perron_put_csv(FILE *stream, const char *text, bool terminal);

#endif
