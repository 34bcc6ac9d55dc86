/* Looks at text eight bytes at a time, as one integer. The text must have that much slack. */
#ifndef PERRON_IO_DIGITS_H
#define PERRON_IO_DIGITS_H

#include <stdint.h>
#include <string.h>

#include "core/machine.h"

#define PERRON_EACH_BYTE(byte) (0x0101010101010101U * (uint64_t)(byte))

/* The first character goes in the low byte. */
PERRON_KERNEL uint64_t perron_load_word(const char *text) {
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Each digit becomes its value, and every other character a byte over 9. */
PERRON_KERNEL uint64_t perron_load_digits(const char *text) {
    return perron_load_word(text) ^ PERRON_EACH_BYTE('0');
}

/* The top bit of the first byte over 9, and perhaps of later bytes. */
PERRON_KERNEL uint64_t perron_non_digits(uint64_t digits) {
    return (digits | (digits + PERRON_EACH_BYTE(0x80 - 10))) & PERRON_EACH_BYTE(0x80);
}

/* Joins neighbours: eight digits make four pairs, then two fours, then one number. */
PERRON_KERNEL uint64_t perron_join_digits(uint64_t digits) {
    digits = ((digits * (1 + (10 << 8))) >> 8) & 0x00ff00ff00ff00ff;
    digits = ((digits * (1 + (100 << 16))) >> 16) & 0x0000ffff0000ffff;
    return (digits * (1 + (10000ULL << 32))) >> 32;
}

/* Appends a run of digits, which may be empty, to *number, modulo 2⁶⁴. Returns where it ends. */
PERRON_KERNEL const char *perron_scan_digits(const char *text, uint64_t *number) {
    static const uint64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t digits = perron_load_digits(text);
    for (; !perron_non_digits(digits); digits = perron_load_digits(text += 8)) {
        *number = *number * 100000000 + perron_join_digits(digits);
    }
    unsigned length = (unsigned)__builtin_ctzll(perron_non_digits(digits)) / 8;
    *number = *number * powers[length] + perron_join_digits(digits << 8 << (56 - 8 * length));
    return text + length;
}

#endif
