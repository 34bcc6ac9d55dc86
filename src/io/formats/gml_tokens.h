/* The syntax of GML. Failures are left in the text. */
#ifndef PERRON_IO_FORMATS_GML_TOKENS_H
#define PERRON_IO_FORMATS_GML_TOKENS_H

#include "io/text.h"

/* It starts zeroed and may be used again. The caller frees the text. */
typedef struct perron_gml_value {
    char *text;
    size_t length, capacity;
} perron_gml_value;

/* The next key, valid until the next call. False at the end of the list, or of the file. */
bool perron_gml_key(perron_text_window *text, bool in_list, perron_span *key);

/* Passes the bracket that must follow a key such as `node`. */
bool perron_gml_open_list(perron_text_window *text);

/* Passes what follows a key. A word or a string is copied to `value`, unless that is NULL. */
bool perron_gml_read_value(perron_text_window *text, perron_gml_value *value);

#endif
