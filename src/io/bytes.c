/* A stream is a stack of up to three layers: the origin, a decompressor and a decoder. */
#include "io/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/codecs.h"

enum {
    HEAD = 128,
    LEAST_READ = 16, /* room for any one character */
    INPUT = 1 << 16,
    BLAME_READS = 1 << 12,
};

struct perron_bytes {
    int file; /* or -1 */
    perron_span memory;
    bool regular;
    uint64_t size; /* if so */

    const perron_codec *codec; /* if there is one, it reads from `below` */
    const char *name;
    void *state;
    perron_bytes *below;
    char *input;
    perron_flow flow;
    bool starved; /* the codec needs more input than it has */

    char head[HEAD];
    size_t head_length, head_used;
    bool ended;
    perron_status status;
    perron_error error;
};

static size_t read_origin(perron_bytes *bytes, char *out, size_t size) {
    if (bytes->file < 0) {
        size = size < bytes->memory.length ? size : bytes->memory.length;
        if (size) {
            memcpy(out, bytes->memory.text, size);
            bytes->memory = perron_span_from(bytes->memory, size);
        }
        return size;
    }
    ssize_t got = 0;
    do {
        got = read(bytes->file, out, size);
    } while (got < 0 && errno == EINTR);
    if (got < 0) {
        bytes->status = PERRON_FAIL(&bytes->error, PERRON_IO_FAILED, "%s", strerror(errno));
    }
    return got < 0 ? 0 : (size_t)got;
}

/* Returns false at the end of the input. */
// NOLINTNEXTLINE(misc-no-recursion): there are at most three layers
static bool fetch_input(perron_bytes *bytes) {
    perron_flow *flow = &bytes->flow;
    memmove(bytes->input, flow->in, flow->in_left);
    flow->in = bytes->input;
    size_t got = perron_bytes_read(bytes->below, flow->in + flow->in_left, INPUT - flow->in_left);
    flow->in_left += got;
    if (!got) {
        bytes->status = perron_bytes_status(bytes->below, &bytes->error);
    }
    return got > 0;
}

static void report(perron_bytes *bytes, perron_step step) {
    if (step == PERRON_STEP_NO_MEMORY) {
        bytes->status = PERRON_OUT_OF_MEMORY(&bytes->error);
    } else if (bytes->codec == &perron_decoder) {
        bytes->status = PERRON_FAIL(&bytes->error, PERRON_BAD_INPUT,
                                    "the text is not valid %s, or is cut short", bytes->name);
    } else {
        bytes->status =
            PERRON_FAIL(&bytes->error, PERRON_BAD_INPUT, "the %s data is %s", bytes->name,
                        step == PERRON_STEP_CORRUPT ? "corrupt" : "truncated");
    }
}

// NOLINTNEXTLINE(misc-no-recursion): there are at most three layers
static size_t read_codec(perron_bytes *bytes, char *out, size_t size) {
    perron_flow *flow = &bytes->flow;
    flow->out = out;
    flow->out_left = size < UINT32_MAX ? size : UINT32_MAX;
    for (bool more = true; flow->out == out && more && !bytes->status;) {
        more = (flow->in_left && !bytes->starved) || fetch_input(bytes);
        size_t before = flow->in_left;
        perron_step step = bytes->codec->step(bytes->state, flow);
        bytes->starved = flow->out == out && flow->in_left == before;
        bool cut_short = !more && flow->out == out && step == PERRON_STEP_PARTIAL;
        if (!bytes->status && (cut_short || step >= PERRON_STEP_CORRUPT)) {
            report(bytes, step);
        }
    }
    return (size_t)(flow->out - out);
}

// NOLINTNEXTLINE(misc-no-recursion): there are at most three layers
static size_t read_past_head(perron_bytes *bytes, char *out, size_t size) {
    if (bytes->ended || bytes->status) {
        return 0;
    }
    size_t got = bytes->codec ? read_codec(bytes, out, size) : read_origin(bytes, out, size);
    bytes->ended = got == 0;
    return got;
}

// NOLINTNEXTLINE(misc-no-recursion): there are at most three layers
size_t perron_bytes_read(perron_bytes *bytes, char *out, size_t size) {
    size_t waiting = bytes->head_length - bytes->head_used;
    if (!waiting) {
        return read_past_head(bytes, out, size);
    }
    size = size < waiting ? size : waiting;
    memcpy(out, bytes->head + bytes->head_used, size);
    bytes->head_used += size;
    return size;
}

static void read_head(perron_bytes *bytes) {
    for (size_t got = 1; got && bytes->head_length + LEAST_READ <= HEAD;) {
        got = read_past_head(bytes, bytes->head + bytes->head_length, HEAD - bytes->head_length);
        bytes->head_length += got;
    }
}

static perron_status add_layer(perron_bytes **stack, const perron_codec *codec, const char *name,
                               perron_error *error) {
    perron_bytes *layer = calloc(1, sizeof *layer);
    if (!layer) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    layer->file = -1;
    layer->name = name;
    layer->below = *stack;
    *stack = layer;
    layer->state = calloc(1, codec->state_size);
    layer->flow.in = layer->input = malloc(INPUT);
    perron_status status = layer->state && layer->input ? codec->start(layer->state, name, error)
                                                        : PERRON_OUT_OF_MEMORY(error);
    if (!status) {
        layer->codec = codec;
        read_head(layer);
    }
    return status;
}

static perron_status open_file(perron_bytes *bytes, const char *path, perron_error *error) {
    bool standard = strcmp(path, "-") == 0;
    bytes->file =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    if (bytes->file < 0 || fstat(bytes->file, &facts) != 0) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s", strerror(errno));
    }
    bytes->regular = S_ISREG(facts.st_mode);
    bytes->size = (uint64_t)facts.st_size;
    return PERRON_OK;
}

static const char *encoding_of(perron_span head, const char *given) {
    bool little = perron_span_begins(head, "\xff\xfe");
    if (head.length >= 4 && memcmp(head.text, little ? "\xff\xfe\0\0" : "\0\0\xfe\xff", 4) == 0) {
        return "UTF-32";
    }
    if (little || perron_span_begins(head, "\xfe\xff")) {
        return "UTF-16";
    }
    return perron_span_begins(head, "\ufeff") || perron_span_begins(head, "MATLAB ") ? NULL : given;
}

perron_status perron_bytes_open(const perron_origin *origin, perron_bytes **bytes,
                                perron_error *error) {
    *bytes = malloc(sizeof **bytes);
    if (!*bytes) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    **bytes = (perron_bytes){-1, origin->memory};
    perron_status status = origin->path ? open_file(*bytes, origin->path, error) : PERRON_OK;
    if (status) {
        return status;
    }
    read_head(*bytes);
    const perron_codec *codec = perron_decompressor((*bytes)->head, (*bytes)->head_length);
    if (codec && (status = add_layer(bytes, codec, codec->name, error))) {
        return status;
    }
    if ((status = perron_bytes_status(*bytes, error))) {
        return status;
    }
    const char *encoding = encoding_of(perron_bytes_head(*bytes), origin->encoding);
    if (encoding && (status = add_layer(bytes, &perron_decoder, encoding, error))) {
        return status;
    }
    if (perron_span_begins(perron_bytes_head(*bytes), "\ufeff")) {
        (*bytes)->head_used = strlen("\ufeff");
    }
    return PERRON_OK;
}

void perron_bytes_close(perron_bytes *bytes) {
    while (bytes) {
        perron_bytes *below = bytes->below;
        if (bytes->codec) {
            bytes->codec->stop(bytes->state);
        }
        if (bytes->file >= 0) {
            close(bytes->file);
        }
        free(bytes->state);
        free(bytes->input);
        free(bytes);
        bytes = below;
    }
}

perron_span perron_bytes_head(const perron_bytes *bytes) {
    return (perron_span){bytes->head, bytes->head_length};
}

perron_status perron_bytes_status(const perron_bytes *bytes, perron_error *error) {
    return bytes->status ? PERRON_FAIL(error, bytes->status, "%s", bytes->error.message)
                         : PERRON_OK;
}

void perron_bytes_blame_archive(perron_bytes *bytes, const char *name, perron_error *error) {
    perron_bytes *archive = perron_bytes_decoded(bytes) ? bytes->below : bytes;
    if (!archive->codec) {
        return;
    }
    char unwanted[1 << 13];
    for (int k = 0; k < BLAME_READS && perron_bytes_read(archive, unwanted, sizeof unwanted);) {
        k++;
    }
    if (archive->status == PERRON_BAD_INPUT && error &&
        !strstr(error->message, archive->error.message)) {
        perron_error_set(error, "%s: %s", name, archive->error.message);
    }
}

bool perron_bytes_plain(const perron_bytes *bytes) {
    return bytes->regular;
}

uint64_t perron_bytes_size(const perron_bytes *bytes) {
    return bytes->size;
}

uint64_t perron_bytes_offset(const perron_bytes *bytes) {
    return (uint64_t)lseek(bytes->file, 0, SEEK_CUR) - (bytes->head_length - bytes->head_used);
}

void perron_bytes_seek(perron_bytes *bytes, uint64_t offset) {
    bytes->head_used = bytes->head_length;
    bytes->ended = false;
    if (lseek(bytes->file, (off_t)offset, SEEK_SET) < 0) {
        bytes->status = PERRON_FAIL(&bytes->error, PERRON_IO_FAILED, "%s", strerror(errno));
    }
}

bool perron_bytes_decoded(const perron_bytes *bytes) {
    return bytes->codec == &perron_decoder;
}
