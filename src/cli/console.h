/* Standard error: messages, and a progress line where it is a terminal. Both may quote users' text.
 * Call these from one thread. */
#ifndef PERRON_CLI_CONSOLE_H
#define PERRON_CLI_CONSOLE_H

#include <stdbool.h>

/* Silences this process, as one of several for which another speaks. */
void cli_mute(bool mute);
bool cli_is_muted(void);

/* Prints one line, in place of any progress line. */
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Rewrites the progress line. Quick jobs show none, and it is cheap enough to call often. */
void cli_progress(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Rewrites it at once, before a job that may be long and cannot report as it goes. */
void cli_stage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Erases the progress line. Call it before writing results. */
void cli_progress_end(void);

#endif
