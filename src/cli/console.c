#include "cli/console.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/machine.h"
#include "io/write/escape.h"

static const double QUIET_SECONDS = 0.25;
static const double REFRESH_SECONDS = 0.1;

static double next_refresh; /* 0 before the first call */
static size_t shown_width;
static bool muted;

void cli_mute(bool mute) {
    muted = mute;
}

bool cli_is_muted(void) {
    return muted;
}

void cli_progress_end(void) {
    if (shown_width) {
        fprintf(stderr, "\r%*s\r", (int)shown_width, "");
        fflush(stderr);
        shown_width = 0;
    }
}

void cli_say(const char *format, ...) {
    if (muted) {
        return;
    }
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_progress_end();
    perron_put_visible(stderr, line);
    fputc('\n', stderr);
}

static bool refresh_is_due(void) {
    double now = perron_seconds();
    if (next_refresh == 0) {
        next_refresh = now + QUIET_SECONDS;
    }
    if (now < next_refresh) {
        return false;
    }
    next_refresh = now + REFRESH_SECONDS;
    return true;
}

/* A line that wrapped could not be erased. */
static void cut_to_terminal(char *line) {
    struct winsize size = {0};
    size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    for (size_t length = strlen(line); perron_put_visible(NULL, line) >= columns;) {
        line[--length] = '\0';
    }
}

__attribute__((format(printf, 1, 0))) static void show(const char *format, va_list arguments) {
    if (muted || !isatty(STDERR_FILENO)) {
        return;
    }
    char line[256];
    vsnprintf(line, sizeof line, format, arguments);
    cut_to_terminal(line);
    cli_progress_end();
    shown_width = perron_put_visible(stderr, line);
    fflush(stderr);
}

void cli_progress(const char *format, ...) {
    if (refresh_is_due()) {
        va_list arguments;
        va_start(arguments, format);
        show(format, arguments);
        va_end(arguments);
    }
}

void cli_stage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    show(format, arguments);
    va_end(arguments);
}
