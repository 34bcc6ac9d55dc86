#include "io/write/number.h"

#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *perron_format_count(uint64_t value, perron_number_buffer *buffer) {
    char *digit = buffer->text + sizeof buffer->text;
    *--digit = '\0';
    do {
        *--digit = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return digit;
}

const char *perron_format_rounded(double value, char style, int digits,
                                  perron_number_buffer *buffer) {
    if (style == 'f' && fabs(value) < 1e20) { /* a greater one might not fit */
        (void)snprintf(buffer->text, sizeof buffer->text, "%.*f", digits, value);
    } else if (style == 'g') {
        (void)snprintf(buffer->text, sizeof buffer->text, "%.*g", digits, value);
    } else {
        (void)snprintf(buffer->text, sizeof buffer->text, "%.*e", digits, value);
    }
    return buffer->text;
}

const char *perron_format_exact(double value, perron_number_buffer *buffer) {
    /* A short number shows a run such as 0.84999999999999998, so only those are formatted twice. */
    const char *full = perron_format_rounded(value, 'g', 17, buffer);
    const char *digits = full + strspn(full, "-0.");
    perron_number_buffer brief;
    if ((strstr(digits, "000") || strstr(digits, "999")) &&
        strtod(perron_format_rounded(value, 'g', 15, &brief), NULL) == value) {
        *buffer = brief;
    }
    return buffer->text;
}

const char *perron_format_bound(double bound, perron_number_buffer *buffer) {
    int rounding = fegetround();
    fesetround(FE_UPWARD); /* printf follows it, by Annex F of the C standard */
    const char *text = perron_format_rounded(bound, 'e', 1, buffer);
    fesetround(rounding);
    return text;
}
