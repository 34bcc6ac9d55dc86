/* Most decimals are a small integer times or over a small power of ten. Both are exact, so one
 * operation rounds them correctly (Clinger, 1990). The rest go to strtod. */
#include "io/numbers.h"

#include <errno.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "io/digits.h"

enum {
    MOST_DIGITS = 19,      /* that always fit 64 bits */
    EXACT_POWERS = 22,     /* of ten, in a double */
    LONGEST_NUMBER = 1100, /* a double written out in full */
};

bool perron_parse_count(perron_span field, uint64_t *value) {
    uint64_t number = 0;
    for (size_t k = 0; k < field.length; k++) {
        if (!perron_is_digit(field.text[k]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, field.text[k] - '0', &number)) {
            return false;
        }
    }
    *value = number;
    return field.length > 0;
}

static bool scale(uint64_t digits, long exponent, double *value) {
    static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (labs(exponent) > EXACT_POWERS || FLT_EVAL_METHOD != 0) {
        return false;
    }
    double power = powers[labs(exponent)];
    if (digits <= 1ULL << DBL_MANT_DIG) {
        *value = exponent < 0 ? (double)digits / power : (double)digits * power;
        return true;
    }
    /* Rounding twice, first to 64 bits, can go wrong only from exactly half way between doubles. */
    long double wide = exponent < 0 ? (long double)digits / power : (long double)digits * power;
    *value = (double)wide;
    long double mirrored = wide + (wide - *value);
    return LDBL_MANT_DIG == 64 && (wide == *value || mirrored != (double)mirrored);
}

const char *perron_scan_decimal(const char *text, double *value) {
    uint64_t digits = 0;
    const char *point = perron_scan_digits(text, &digits);
    const char *end = *point == '.' ? perron_scan_digits(point + 1, &digits) : point;
    long exponent = end == point ? 0 : point + 1 - end;
    long count = (point - text) - exponent;
    if (count == 0) {
        return NULL;
    }
    for (; count > MOST_DIGITS && (*text == '0' || *text == '.'); text++) {
        count -= *text == '0';
    }
    if (*end == 'e' || *end == 'E') {
        const char *begin = end + 1 + (end[1] == '+' || end[1] == '-');
        uint64_t written = 0;
        end = perron_scan_digits(begin, &written);
        if (end == begin || end - begin > 4) {
            return NULL;
        }
        exponent += begin[-1] == '-' ? -(long)written : (long)written;
    }
    return count <= MOST_DIGITS && scale(digits, exponent, value) ? end : NULL;
}

static bool parse_decimal(perron_span field, double *value) {
    char copy[LONGEST_NUMBER + sizeof(uint64_t)];
    if (field.length == 0 || field.length > LONGEST_NUMBER) {
        return false;
    }
    memcpy(copy, field.text, field.length);
    memset(copy + field.length, 0, sizeof(uint64_t));
    if (perron_scan_decimal(copy, value) == copy + field.length) {
        return true;
    }
    char *comma = strchr(copy, ',');
    if (comma) {
        *comma = '.';
    }
    static const char *const endless[] = {"inf", "infinity", "nan", NULL};
    if (strspn(copy, "0123456789.eE+-") != field.length &&
        !perron_span_among(perron_span_from(field, *copy == '-' || *copy == '+'), endless)) {
        return false;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    *value = strtod_l(copy, &end, plain);
    *value = errno == ERANGE && *value == 0 ? NAN : *value;
    freelocale(plain);
    return end == copy + field.length;
}

bool perron_parse_number(perron_span field, double *value) {
    const char *bar = memchr(field.text, '/', field.length);
    if (!bar) {
        return parse_decimal(field, value);
    }
    size_t length = (size_t)(bar - field.text);
    uint64_t numerator = 0;
    uint64_t denominator = 0;
    if (!perron_parse_count((perron_span){field.text, length}, &numerator) ||
        !perron_parse_count(perron_span_from(field, length + 1), &denominator)) {
        return false;
    }
    *value = denominator ? (double)numerator / (double)denominator : NAN;
    return true;
}

bool perron_parse_whole(perron_span field, uint64_t *value) {
    double number = 0;
    bool real = field.length > 2 && perron_is_digit(field.text[0]) &&
                (perron_span_ends(field, ".0") || perron_span_until(field, "+") < field.length) &&
                parse_decimal(field, &number);
    if (!real || number != floor(number) || number >= (double)(1ULL << DBL_MANT_DIG)) {
        return false;
    }
    *value = (uint64_t)number;
    return true;
}
