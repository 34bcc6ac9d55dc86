/* One interface over the libraries that turn bytes into other bytes: decompressors and iconv. */
#ifndef PERRON_IO_CODECS_H
#define PERRON_IO_CODECS_H

#include <stdbool.h>
#include <stddef.h>

#include "perron/status.h"

/* What is left of the input and the output. A step advances both. */
typedef struct perron_flow {
    char *in, *out;
    size_t in_left, out_left;
} perron_flow;

typedef enum perron_step {
    PERRON_STEP_PARTIAL, /* the input may not end here */
    PERRON_STEP_WHOLE,   /* it may end here, or go on */
    PERRON_STEP_CORRUPT,
    PERRON_STEP_NO_MEMORY,
} perron_step;

typedef struct perron_codec {
    const char *name;
    size_t state_size;
    /* `state` begins as zeros. `stop` is called only if `start` succeeded. */
    perron_status (*start)(void *state, const char *name, perron_error *error);
    perron_step (*step)(void *state, perron_flow *flow);
    void (*stop)(void *state);
} perron_codec;

/* The decompressor for data that begins so, or NULL. */
const perron_codec *perron_decompressor(const char *head, size_t length);

/* For gzip, and for the bare zlib streams inside other formats. */
extern const perron_codec perron_inflater;

/* From the encoding that `start` is told of to UTF-8. */
extern const perron_codec perron_decoder;

#endif
