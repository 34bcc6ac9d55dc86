/* Numbers as text. Each result lives in `buffer`. */
#ifndef PERRON_IO_WRITE_NUMBER_H
#define PERRON_IO_WRITE_NUMBER_H

#include <stdint.h>

typedef struct perron_number_buffer {
    char text[48];
} perron_number_buffer;

const char *perron_format_count(uint64_t value, perron_number_buffer *buffer);

/* Reads back as the same double. One typed with up to 12 digits, such as 0.85, keeps its form. */
const char *perron_format_exact(double value, perron_number_buffer *buffer);

/* As printf's "%.*f", "%.*e" or "%.*g", for a `style` of 'f', 'e' or 'g'. */
const char *perron_format_rounded(double value, char style, int digits,
                                  perron_number_buffer *buffer);

/* Two digits, rounded up so that a bound stays true: 1.21e-10 gives 1.3e-10. */
const char *perron_format_bound(double bound, perron_number_buffer *buffer);

#endif
