/* What a field holds: a number, a URL or a word. */
#include <math.h>

#include "io/numbers.h"
#include "io/records.h"

perron_kind perron_kind_of(perron_span field) {
    uint64_t integer = 0;
    double number = 0;
    if (!field.length) {
        return PERRON_EMPTY;
    }
    if (perron_parse_count(field, &integer)) {
        return PERRON_INTEGER;
    }
    if (perron_parse_number(field, &number)) {
        return PERRON_NUMBER;
    }
    return perron_span_holds(field, "://") ? PERRON_URL : PERRON_WORD;
}

/* Such as 12,345, in which the mark could be decimal or could set off thousands. */
static bool could_be_thousands(perron_span field, char mark) {
    return field.length > 4 && field.length < 8 && field.text[0] != '0' &&
           field.text[field.length - 4] == mark;
}

bool perron_records_number(perron_records *records, perron_span field, double *number) {
    perron_text_window *text = &records->text;
    if (!perron_parse_number(field, number)) {
        return PERRON_REFUSE(text, "the weight '%.*s' is not a number", PERRON_SHOWN(field));
    }
    bool semicolons = records->separator == ';';
    records->saw_comma |= memchr(field.text, ',', field.length) != NULL;
    records->saw_point |= semicolons && could_be_thousands(field, '.');
    if (records->saw_comma && records->saw_point) {
        return PERRON_REFUSE(text,
                             "with '%.*s' the weights have both commas and points; "
                             "write them without marks of thousands",
                             PERRON_SHOWN(field));
    }
    return semicolons || !could_be_thousands(field, ',') ||
           PERRON_REFUSE(text,
                         "the comma in '%.*s' could be decimal or mark thousands; "
                         "write a point, or nothing",
                         PERRON_SHOWN(field));
}

bool perron_records_weight(perron_records *records, perron_span field, double *weight) {
    if (!perron_records_number(records, field, weight)) {
        return false;
    }
    if (!isfinite(*weight)) {
        return PERRON_REFUSE(&records->text, "the weight '%.*s' is not finite, or is out of range",
                             PERRON_SHOWN(field));
    }
    *weight += 0.0; /* turns −0 into 0 */
    return *weight >= 0 ||
           PERRON_REFUSE(&records->text, "the weight '%.*s' is negative", PERRON_SHOWN(field));
}
