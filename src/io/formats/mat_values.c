#include "io/formats/mat_values.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "core/memory.h"

double perron_mat_number(const void *data, enum matio_types type, size_t k) {
    switch (type) {
    case MAT_T_DOUBLE:
        return ((const double *)data)[k];
    case MAT_T_SINGLE:
        return ((const float *)data)[k];
    case MAT_T_INT8:
        return ((const int8_t *)data)[k];
    case MAT_T_UINT8:
        return ((const uint8_t *)data)[k];
    case MAT_T_INT16:
        return ((const int16_t *)data)[k];
    case MAT_T_UINT16:
    case MAT_T_UTF16:
        return ((const uint16_t *)data)[k];
    case MAT_T_INT32:
        return ((const int32_t *)data)[k];
    case MAT_T_UINT32:
        return ((const uint32_t *)data)[k];
    case MAT_T_INT64:
        return (double)((const int64_t *)data)[k];
    case MAT_T_UINT64:
        return (double)((const uint64_t *)data)[k];
    default:
        return NAN;
    }
}

/* The characters of an array, a column at a time, as UTF-16 units or whole code points. The caller
 * frees them. */
static utf8proc_int32_t *decode_letters(const matvar_t *letters) {
    size_t count = letters->dims[0] * letters->dims[1];
    bool utf8 = letters->data_type == MAT_T_UTF8;
    utf8proc_int32_t *units = perron_allocate_zeroed(count, sizeof *units);
    const utf8proc_uint8_t *bytes = letters->data;
    for (size_t k = 0, at = 0; units && k < count && at < letters->nbytes; k++) {
        if (utf8) {
            utf8proc_ssize_t length =
                utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(letters->nbytes - at), &units[k]);
            at += length > 0 ? (size_t)length : 1;
        } else {
            double unit = perron_mat_number(letters->data, letters->data_type, k);
            units[k] = unit >= 0 && unit <= 0x10ffff ? (utf8proc_int32_t)unit : -1;
        }
    }
    return units;
}

/* Writes UTF-8, at most 4 bytes for each unit. */
static perron_span encode_row(const utf8proc_int32_t *units, size_t count, size_t stride,
                              char *out) {
    size_t length = 0;
    utf8proc_int32_t high = 0; /* the first of a pair of surrogates */
    for (size_t k = 0; k < count; k++) {
        utf8proc_int32_t letter = units[k * stride] < 0 ? 0xfffd : units[k * stride];
        letter = high ? 0x10000 + (high & 0x3ff) * 0x400 + (letter & 0x3ff) : letter;
        high = letter >= 0xd800 && letter < 0xdc00 ? letter : 0;
        if (letter && !high) {
            length += (size_t)utf8proc_encode_char(letter, (utf8proc_uint8_t *)out + length);
        }
    }
    return perron_span_trim((perron_span){out, length});
}

bool perron_mat_name_nodes(perron_builder *builder, const matvar_t *letters, uint32_t first,
                           size_t count) {
    size_t rows = letters->dims[0];
    size_t columns = rows ? letters->dims[1] : 0;
    utf8proc_int32_t *units = decode_letters(letters);
    char *name = units ? perron_allocate(columns, 4) : NULL;
    bool done = name || PERRON_EXHAUSTED(builder->text);
    for (uint32_t row = 0; done && row < count; row++) {
        done =
            perron_builder_name(builder, first + row, encode_row(units + row, columns, rows, name));
    }
    free(name);
    free(units);
    return done;
}
