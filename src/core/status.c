#include "perron/status.h"

#include <stdarg.h>
#include <stdio.h>

void perron_error_set(perron_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    /* Formatted apart, so that a caller may quote the message that it is replacing. */
    perron_error fresh;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}
