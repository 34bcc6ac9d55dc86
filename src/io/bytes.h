/* A stream of bytes from a file, a pipe or memory, decompressed and turned into UTF-8 on the way.
 */
#ifndef PERRON_IO_BYTES_H
#define PERRON_IO_BYTES_H

#include <stdbool.h>
#include <stdint.h>

#include "io/span.h"
#include "perron/status.h"

typedef struct perron_bytes perron_bytes;

/* Where the bytes are: in `memory` if there is no `path`. The path "-" is standard input. */
typedef struct perron_origin {
    const char *path;
    perron_span memory;
    const char *encoding; /* of text that has no byte-order mark; NULL for UTF-8 */
} perron_origin;

/* The caller closes *bytes, after a failure too. */
perron_status perron_bytes_open(const perron_origin *origin, perron_bytes **bytes,
                                perron_error *error);
void perron_bytes_close(perron_bytes *bytes);

/* The first hundred bytes or so, or all that there are. Looking does not use them up. */
perron_span perron_bytes_head(const perron_bytes *bytes);

/* Reads up to `size` bytes, which is at least 16. Returns 0 at the end, or after a failure. */
size_t perron_bytes_read(perron_bytes *bytes, char *out, size_t size);

/* Why reading stopped. */
perron_status perron_bytes_status(const perron_bytes *bytes, perron_error *error);

/* Damage to an archive can look like bad text long before its checksum. This reads on for a while
 * to find out, and replaces `error` if that is what happened. */
void perron_bytes_blame_archive(perron_bytes *bytes, const char *name, perron_error *error);

/* Whether the bytes are those of a regular file, as it stands. */
bool perron_bytes_plain(const perron_bytes *bytes);

/* For plain bytes only: the file's size, the offset of the next byte, and moving that. */
uint64_t perron_bytes_size(const perron_bytes *bytes);
uint64_t perron_bytes_offset(const perron_bytes *bytes);
void perron_bytes_seek(perron_bytes *bytes, uint64_t offset);

/* Whether the text was in an encoding other than UTF-8. */
bool perron_bytes_decoded(const perron_bytes *bytes);

#endif
