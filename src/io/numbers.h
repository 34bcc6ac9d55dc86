/* Numbers as text, read the same in every locale. */
#ifndef PERRON_IO_NUMBERS_H
#define PERRON_IO_NUMBERS_H

#include <stdint.h>

#include "io/span.h"

/* Digits alone, with a value that fits. */
bool perron_parse_count(perron_span field, uint64_t *value);

/* The same, in the one spelling that a number has as a label: 7, but not 007. */
static inline bool perron_parse_id(perron_span field, uint64_t *value) {
    return field.length && perron_is_digit(field.text[0]) &&
           (field.text[0] != '0' || field.length == 1) && perron_parse_count(field, value);
}

/* An integer that was written as a real: 7.0 by pandas, 1e+05 by R, 7.000e+00 by NumPy. */
bool perron_parse_whole(perron_span field, uint64_t *value);

/* A decimal with a point or a comma, or a fraction such as 1/3, or "inf" or "nan". Decimals are
 * correctly rounded. One too small for a double gives NaN, lest it pass for 0. */
bool perron_parse_number(perron_span field, double *value);

/* Reads an unsigned decimal with a point, and returns where it ends, which must be eight bytes
 * before the memory does. Returns NULL if there is none, or if only perron_parse_number can be sure
 * of its value. */
const char *perron_scan_decimal(const char *text, double *value);

#endif
