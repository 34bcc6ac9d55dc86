/* A stream that collects its text in memory. */
#ifndef PERRON_EXPERIMENTS_MEMORY_TEXT_H
#define PERRON_EXPERIMENTS_MEMORY_TEXT_H

#include <stdbool.h>
#include <stdio.h>

#include "perron/status.h"

/* It stays in place while it is open. The caller frees `text`, after a failure too. */
typedef struct perron_memory_text {
    FILE *stream;
    char *text; /* once it is closed: what was written, and a zero byte */
    size_t length;
} perron_memory_text;

static inline perron_status perron_memory_text_open(perron_memory_text *memory,
                                                    perron_error *error) {
    *memory = (perron_memory_text){0};
    memory->stream = open_memstream(&memory->text, &memory->length);
    return memory->stream ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

/* Returns `status` if that is a failure, and otherwise whether all the text was kept. */
static inline perron_status perron_memory_text_close(perron_memory_text *memory,
                                                     perron_status status, perron_error *error) {
    bool failed = ferror(memory->stream);
    failed |= fclose(memory->stream) || !memory->text;
    return failed && !status ? PERRON_OUT_OF_MEMORY(error) : status;
}

#endif
